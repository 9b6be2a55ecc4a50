// Method.invoke and Constructor.newInstance: dispatch, widening, and who is blamed for a failure.
// jdk: 17 (later libraries word their messages differently)
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.Callable;

public class InvokeRules {
    interface Named {
        default String name() { return "nobody"; }
    }

    abstract static class Animal implements Named {
        private String secret() { return "animal"; }
    }

    static class Cat extends Animal {
        Cat() {}
        Cat(int lives) { throw new IllegalStateException(lives + " lives"); }
        public String name() { return "cat"; }
        String secret() { return "cat"; }
    }

    static class Broken {
        static int value = Integer.parseInt("x");
        static void run() {}
    }

    static String mix(long a, float b, double c, int d, short e) { return a + " " + b + " " + c + " " + d + " " + e; }
    static byte negate(byte value) { return (byte) -value; }
    static void take(String text) {}

    public static void main(String[] args) throws Exception {
        Class<?> self = InvokeRules.class;
        Method mix = self.getDeclaredMethod("mix", long.class, float.class, double.class, int.class, short.class);
        attempt(() -> mix.invoke(null, -1, Long.MAX_VALUE, 0.1f, '\uffff', (byte) -2));
        // expect: [-1 9.223372E18 0.10000000149011612 65535 -2]
        attempt(() -> mix.invoke(null, 1, 1, 1, 1, 'c'));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        attempt(() -> mix.invoke(null, 1, 1.0, 1, 1, (short) 1));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        attempt(() -> mix.invoke(null, "1", 1, 1, 1, (short) 1));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        attempt(() -> mix.invoke(null, null, 1, 1, 1, (short) 1)); // expect: java.lang.IllegalArgumentException
        attempt(() -> mix.invoke(null, (Object[]) null));
        // expect: java.lang.IllegalArgumentException: wrong number of arguments
        attempt(() -> self.getDeclaredMethod("negate", byte.class).invoke("ignored", (byte) 5)); // expect: [-5]
        attempt(() -> self.getDeclaredMethod("take", String.class).invoke(null, (Object) null)); // expect: [null]
        attempt(() -> self.getDeclaredMethod("take", String.class).invoke(null, 1));
        // expect: java.lang.IllegalArgumentException: argument type mismatch

        Method name = Named.class.getMethod("name");
        attempt(() -> name.invoke(new Cat())); // expect: [cat]
        attempt(() -> name.invoke(new Animal() {})); // expect: [nobody]
        attempt(() -> name.invoke("text"));
        // expect: java.lang.IllegalArgumentException: object is not an instance of declaring class
        attempt(() -> Animal.class.getDeclaredMethod("secret").invoke(new Cat())); // expect: [animal]
        attempt(() -> Object.class.getMethod("getClass").invoke(new int[0])); // expect: [class [I]
        attempt(() -> Broken.class.getDeclaredMethod("run").invoke(null));
        // expect: java.lang.ExceptionInInitializerError from java.lang.NumberFormatException: For input string: "x"
        attempt(() -> MethodHandle.class.getMethod("invokeExact", Object[].class)
                .invoke(MethodHandles.zero(int.class), (Object) args));
        // expect: java.lang.reflect.InvocationTargetException from java.lang.UnsupportedOperationException: MethodHandle.invokeExact cannot be invoked reflectively

        attempt(() -> Cat.class.getDeclaredConstructor().newInstance().name()); // expect: [cat]
        attempt(() -> Cat.class.getDeclaredConstructor(int.class).newInstance((byte) 9));
        // expect: java.lang.reflect.InvocationTargetException from java.lang.IllegalStateException: 9 lives
        attempt(() -> Animal.class.getDeclaredConstructor().newInstance()); // expect: java.lang.InstantiationException

        // Past the 15th call, the library switches to a class that it generates.
        int cats = 0;
        for (int i = 0; i < 40; i++) {
            cats += name.invoke(new Cat()).equals("cat") ? 1 : 0;
        }
        System.out.println(cats); // expect: 40
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}));
        } catch (Throwable e) {
            System.out.println(e.getCause() == null ? e : e + " from " + e.getCause());
        }
    }
}
