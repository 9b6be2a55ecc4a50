// An instance main may be inherited. The launcher makes an object of the class that was named.
// jdk: 21
// javac: --release 21 --enable-preview
// flags: --enable-preview
// args: one two
public class InheritedMain extends Base {
    InheritedMain() {
        System.out.println("constructed"); // expect: constructed
    }
}

class Base {
    void main(String[] args) {
        System.out.println(getClass().getName() + " " + args[1]); // expect: InheritedMain two
    }
}
