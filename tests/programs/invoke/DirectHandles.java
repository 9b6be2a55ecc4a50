// Each kind of direct method handle: its dispatch, when it initializes a class, and how lookup fails.
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;

public class DirectHandles {
    interface Action { Object run() throws Throwable; }
    interface Named { default String name() { return "default"; } }

    static class Animal implements Named {
        static long population = 1L << 33;
        char grade = 'a';
        String sound() { return "..."; }
        private String secret() { return "private"; }
        synchronized boolean isLocked() { return Thread.holdsLock(this); }
    }

    static class Dog extends Animal {
        @Override String sound() { return "woof"; }
        @Override public String name() { return "Rex"; }
        static Lookup lookup() { return MethodHandles.lookup(); }
    }

    static class Lazy {
        static { System.out.println("Lazy initialized"); }
        static String caller() { return new Throwable().getStackTrace()[2].getMethodName(); }
    }

    static void show(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) throws Throwable {
        Lookup lookup = MethodHandles.lookup();
        MethodType text = methodType(String.class);
        Dog dog = new Dog();
        MethodHandle sound = lookup.findVirtual(Animal.class, "sound", text);
        show(() -> sound.invoke(dog)); // expect: woof
        show(() -> Dog.lookup().findSpecial(Animal.class, "sound", text, Dog.class).invoke(dog)); // expect: ...
        show(() -> lookup.findVirtual(Named.class, "name", text).invoke(dog)); // expect: Rex
        show(() -> lookup.findVirtual(Animal.class, "name", text).invoke(dog)); // expect: Rex
        show(() -> lookup.findVirtual(Animal.class, "name", text).invoke(new Animal())); // expect: default
        show(() -> lookup.findVirtual(Animal.class, "secret", text).invoke(dog)); // expect: private
        show(() -> lookup.findVirtual(Animal.class, "isLocked", methodType(boolean.class)).invoke(dog)); // expect: true
        show(() -> lookup.findVirtual(CharSequence.class, "hashCode", methodType(int.class)).invoke("a")); // expect: 97
        show(() -> lookup.findConstructor(Dog.class, methodType(void.class)).invoke().getClass());
        // expect: class DirectHandles$Dog
        show(() -> lookup.findStaticGetter(Dog.class, "population", long.class).invoke()); // expect: 8589934592
        lookup.findSetter(Dog.class, "grade", char.class).invoke(dog, 'z');
        show(() -> dog.grade); // expect: z
        show(() -> lookup.revealDirect(lookup.findVirtual(Dog.class, "isLocked", methodType(boolean.class))));
        // expect: invokeVirtual DirectHandles$Animal.isLocked:()boolean
        show(() -> lookup.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("DirectHandles"));
        // expect: class DirectHandles

        MethodHandle lazy = lookup.findStatic(Lazy.class, "caller", text);
        System.out.println("looked up"); // expect: looked up
        show(() -> (String) lazy.invokeExact());
        // expect: Lazy initialized
        // expect: show

        show(() -> sound.invoke((Animal) null)); // expect: NullPointerException
        show(() -> sound.invoke("not an animal")); // expect: ClassCastException
        show(() -> sound.invokeExact(dog)); // expect: WrongMethodTypeException
        show(() -> lookup.findVirtual(Animal.class, "absent", text)); // expect: NoSuchMethodException
        show(() -> lookup.findGetter(Animal.class, "grade", int.class)); // expect: NoSuchFieldException
        show(() -> lookup.findStatic(Animal.class, "sound", text)); // expect: IllegalAccessException
        show(() -> lookup.findGetter(String.class, "value", byte[].class)); // expect: IllegalAccessException
        show(() -> lookup.findConstructor(Number.class, methodType(void.class)).invoke());
        // expect: InstantiationException
        show(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(sound, (Object) new Object[] {dog}));
        // expect: InvocationTargetException
    }
}
