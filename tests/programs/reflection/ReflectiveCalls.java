// Method.invoke and Constructor.newInstance, in the VM for the first 15 calls and in generated code after that.
// jdk: 17 (later libraries word their messages differently)
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;

public class ReflectiveCalls {
    interface Sized { default int size() { return 0; } }

    static class Box implements Sized {
        private Box(long width) { if (width < 0) throw new ArithmeticException(); }
        @Override public int size() { return 3; }
        private static String mix(boolean z, byte b, char c, short s, int i, long l, float f, double d) {
            return z + " " + b + " " + c + " " + s + " " + i + " " + l + " " + f + " " + d;
        }
        static byte negate(byte b) { return (byte) -b; }
        static void nothing() {}
        static Class<?> caller() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }
    }

    /** Prints the distinct outcomes of 20 calls; there should be one. */
    static void repeat(Callable<?> call) {
        Set<Object> outcomes = new LinkedHashSet<>();
        for (int i = 0; i < 20; i++) {
            try {
                outcomes.add(call.call());
            } catch (InvocationTargetException e) {
                outcomes.add("threw " + e.getCause());
            } catch (Exception e) {
                outcomes.add(e.getClass().getSimpleName());
            }
        }
        System.out.println(outcomes);
    }

    static Method method(String name) {
        return Arrays.stream(Box.class.getDeclaredMethods()).filter(m -> m.getName().equals(name)).findAny().orElseThrow();
    }

    static void showRefusal(Method method, Object receiver, Object... args) throws ReflectiveOperationException {
        try {
            method.invoke(receiver, args);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        Method mix = method("mix");
        Method negate = method("negate");
        Method size = Sized.class.getMethod("size");
        showRefusal(negate, null); // expect: wrong number of arguments
        showRefusal(negate, null, 1); // expect: argument type mismatch
        showRefusal(size, "not sized"); // expect: object is not an instance of declaring class

        repeat(() -> mix.invoke(null, true, (byte) -1, 'c', (byte) -2, 'A', -4, 1L << 40, 0.5f));
        // expect: [true -1 c -2 65 -4 1.09951163E12 0.5]
        repeat(() -> negate.invoke(null, (byte) 5)); // expect: [-5]
        repeat(() -> method("nothing").invoke("ignored")); // expect: [null]
        repeat(() -> method("caller").invoke(null)); // expect: [class ReflectiveCalls]
        repeat(() -> Sized.class.getMethod("size").invoke(new Box(1))); // expect: [3]
        repeat(() -> size.invoke(null)); // expect: [NullPointerException]
        repeat(() -> negate.invoke(null, (Object) null)); // expect: [IllegalArgumentException]
        repeat(() -> Class.class.getMethod("forName", String.class).invoke(null, "ReflectiveCalls"));
        // expect: [class ReflectiveCalls]

        Constructor<Box> constructor = Box.class.getDeclaredConstructor(long.class);
        repeat(() -> constructor.newInstance(-1)); // expect: [threw java.lang.ArithmeticException]
        repeat(() -> constructor.newInstance(1).size()); // expect: [3]
        repeat(() -> Number.class.getConstructor().newInstance()); // expect: [InstantiationException]
        repeat(() -> Object.class.getDeclaredMethod("clone").invoke("protected")); // expect: [IllegalAccessException]
    }
}
