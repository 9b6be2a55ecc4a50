// A compact source file: no class, an instance main without parameters, and java.lang.IO.
// jdk: 25
// stdin: Ada
String greeting = "Hello, ";

void main() {
    IO.println(greeting + IO.readln()); // expect: Hello, Ada
    IO.println(List.of(getClass().getName(), Modifier.toString(getClass().getModifiers()))); // expect: [CompactSource, final]
}
