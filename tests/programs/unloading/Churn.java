// Classes with ever new names are loaded, run until they are hot, and dropped. Memory stays flat,
// and long-lived code that has profiled and inlined them goes on giving right answers.
// args: 1500
// flags gc-stress: -XX:GCALotInterval=20000
// skip none: it needs a collection
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.function.IntUnaryOperator;

public class Churn {
    interface Definer {
        Class<?> define(int number, byte[] bytes) throws Exception;
    }

    static class Loader extends ClassLoader {
        Loader() { super(null); }

        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static String template;
    static int made;
    static Loader shared;

    static byte[] numbered(int number) {
        return template.replace("0000000", Integer.toString(10_000_000 + number).substring(1))
            .getBytes(StandardCharsets.ISO_8859_1);
    }

    static int callOften(IntUnaryOperator operator, int times) {
        int value = 0;
        for (int i = 0; i < times; i++) value = operator.applyAsInt(value);
        return value;
    }

    static void churn(int count, Definer definer) throws Exception {
        for (int i = 0; i < count; i++) {
            int number = ++made;
            Field instance = definer.define(number, numbered(number)).getDeclaredFields()[0];
            instance.setAccessible(true);
            var operator = (IntUnaryOperator) instance.get(null);
            int times = i % 100 == 0 ? 30_000 : 3;
            if (callOften(operator, times) != times * number) throw new AssertionError("class " + number);
        }
        shared = null;
        System.gc();
    }

    static long metaspace() {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().equals("Metaspace"))
            .map(MemoryPoolMXBean::getUsage).findFirst().get().getUsed();
    }

    // A leaked class would cost 2 KB. The allowance is for what the JDK loads and compiles meanwhile.
    static void measure(String what, int count, Definer definer) throws Exception {
        metaspace();
        churn(count / 3, definer);
        long unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount();
        long before = metaspace();
        churn(count, definer);
        long growth = metaspace() - before;
        unloaded = ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() - unloaded;
        System.out.println(what + (unloaded > count - 100 && growth < 400_000 ? " are flat" : ": " + unloaded + " unloaded, grew by " + growth));
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        try (var in = Churn.class.getResourceAsStream("Adder0000000.class")) {
            template = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
        measure("lone loaders", count, (number, bytes) -> new Loader().define(bytes)); // expect: lone loaders are flat
        measure("shared loaders", count, (number, bytes) -> { // expect: shared loaders are flat
            if (shared == null || number % 50 == 0) shared = new Loader();
            return shared.define(bytes);
        });
        measure("hidden classes", count, (number, bytes) -> // expect: hidden classes are flat
            MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass());
    }
}

class Adder0000000 implements IntUnaryOperator {
    public static final Object instance0000000 = new Adder0000000();
    static final int STEP = Integer.parseInt("0000000");

    public int applyAsInt(int value) { return value + step0000000(); }

    int step0000000() { return STEP; }
}
