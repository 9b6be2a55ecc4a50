// A package-private method is overridden only by a class of the same run-time package, which includes the loader.
public class RuntimePackages {
    public static class Animal {
        String sound() { return "..."; }
        public String name() { return "animal"; }
        public final String describe() { return name() + " says " + sound(); }
    }
    public static class Dog extends Animal {
        String sound() { return "woof"; }
        public String name() { return "dog"; }
    }
    static class Loader extends ClassLoader {
        Class<?> define(byte[] b) { return defineClass(null, b, 0, b.length); }
    }

    public static void main(String[] args) throws Exception {
        byte[] b = RuntimePackages.class.getResourceAsStream("RuntimePackages$Dog.class").readAllBytes();
        Animal stranger = (Animal) new Loader().define(b).getConstructor().newInstance();
        for (Animal a : new Animal[] {new Animal(), new Dog(), stranger})
            System.out.println(a.getClass().getName() + " " + (a instanceof Dog) + " " + a.describe() + " " + a.sound());
        // expect: RuntimePackages$Animal false animal says ... ...
        // expect: RuntimePackages$Dog true dog says woof woof
        // expect: RuntimePackages$Dog false dog says ... ...
    }
}
