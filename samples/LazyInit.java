// A class is initialized at its first real use, after its superclass. Naming it is not a use.
// Run it with: ./dev run samples/LazyInit.java
public class LazyInit {
    static class Animal {
        static { System.out.println("Animal is initialized"); }
    }

    static class Dog extends Animal {
        static { System.out.println("Dog is initialized"); }
    }

    public static void main(String[] args) {
        Dog[] kennel = new Dog[2];
        System.out.println("The kennel is built"); // expect: The kennel is built
        kennel[0] = new Dog();
        // expect: Animal is initialized
        // expect: Dog is initialized
        kennel[1] = new Dog();
    }
}
