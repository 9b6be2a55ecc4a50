// Lambdas and method references of every shape, and the bootstraps behind concatenation and records.
import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

public class LambdaShapes {
    interface Marker {}
    interface General { Object get(); }
    interface Specific { String get(); }
    interface Both extends General, Specific {}

    interface Greeter {
        private String name() { return "interface"; }
        default Supplier<String> greeting() { return () -> "from an " + name(); }
    }

    static class Base {
        String who() { return "base"; }
    }

    static class Derived extends Base implements Greeter {
        @Override String who() { return "derived"; }
        Supplier<String> viaSuper() { return super::who; }
    }

    record Reading(byte b, long l, float f, double d, String s) {}

    static Supplier<String> capture(boolean z, byte b, char c, short s, int i, long l, float f, double d, Object o) {
        return () -> z + " " + b + " " + c + " " + s + " " + i + " " + l + " " + f + " " + d + " " + o;
    }

    static Runnable stateless() { return () -> {}; }

    public static void main(String[] args) {
        System.out.println(capture(true, (byte) -1, 'c', (short) -2, 3, 1L << 40, 0.5f, -0.0, null).get());
        // expect: true -1 c -2 3 1099511627776 0.5 -0.0 null
        System.out.println(new Derived().greeting().get() + ", " + new Derived().viaSuper().get());
        // expect: from an interface, base
        Function<Base, String> unbound = Base::who;
        Supplier<Base> constructor = Derived::new;
        System.out.println(unbound.apply(constructor.get())); // expect: derived
        IntFunction<long[][]> arrays = long[][]::new;
        System.out.println(arrays.apply(3).length); // expect: 3
        ToLongFunction<Integer> widened = Math::abs;
        BiFunction<String, String, List<String>> varargs = java.util.Arrays::asList;
        System.out.println(widened.applyAsLong(-4) + " " + varargs.apply("a", "b")); // expect: 4 [a, b]

        Both bridged = () -> "bridged";
        System.out.println(((General) bridged).get() + " " + ((Specific) bridged).get()); // expect: bridged bridged
        Object marked = (Runnable & Marker & Serializable) () -> {};
        System.out.println(marked instanceof Marker && marked instanceof Serializable); // expect: true
        Class<?> type = stateless().getClass();
        System.out.println((stateless() == stateless()) + " " + type.isHidden() + " " + type.getNestHost());
        // expect: true true class LambdaShapes

        Reading reading = new Reading((byte) 1, 2, Float.NaN, 4, "five");
        System.out.println(reading + " " + reading.hashCode());
        // expect: Reading[b=1, l=2, f=NaN, d=4.0, s=five] 1374615281
        System.out.println(reading.equals(new Reading((byte) 1, 2, Float.NaN, 4, "five"))); // expect: true
    }
}
