// The smallest program. Run it with: ./dev run samples/Hello.java
public class Hello {
    public static void main(String[] args) {
        System.out.println("Hello, world!"); // expect: Hello, world!
    }
}
