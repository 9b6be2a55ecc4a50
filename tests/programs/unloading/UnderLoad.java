// Threads load, link, run and drop plug-ins in every way at once, while another collects and reads
// their stacks. A pointer to a freed class shows as a crash or as a wrong answer.
// args: 35
// flags gc-stress: -XX:GCALotInterval=20000
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

public class UnderLoad {
    public static class Message {}

    public abstract static class Host implements IntUnaryOperator {
        public int step(Message message) { return -1; }

        public int applyAsInt(int value) { return value + step(null); }
    }

    public static class Plugin000000 extends Host {
        static final int NUMBER = Integer.parseInt("000000");

        public record Part000000(int number) {}

        public static class Failure000000 extends RuntimeException {}

        @Override
        public int step(Message message) { return NUMBER; }

        public static int throughLibrary() {
            IntSupplier number = () -> new Part000000(NUMBER).number();
            return IntStream.range(0, 50).map(i -> number.getAsInt()).max().getAsInt();
        }

        public static String describe(Part000000[] none) { return "" + new Part000000(NUMBER); }

        public static void fail() { throw new Failure000000(); }
    }

    static class Loader extends ClassLoader {
        final String digits;

        Loader(int number) { digits = Integer.toString(1_000_000 + number).substring(1); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (var in = getResourceAsStream(name.replace(digits, "000000") + ".class")) {
                String template = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                byte[] bytes = template.replace("000000", digits).getBytes(StandardCharsets.ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    static final AtomicInteger made = new AtomicInteger();
    static final AtomicInteger right = new AtomicInteger();

    static void require(boolean holds, String what) {
        if (!holds) throw new AssertionError(what);
    }

    static int callOften(IntUnaryOperator operator, int times) {
        int value = 0;
        for (int i = 0; i < times; i++) value = operator.applyAsInt(value);
        return value;
    }

    static Throwable usePlugin(int number) throws Throwable {
        Loader loader = new Loader(number);
        Class<?> plugin = Class.forName("UnderLoad$Plugin" + loader.digits, true, loader);
        var operator = (IntUnaryOperator) plugin.getConstructor().newInstance();
        int times = number % 7 == 0 ? 20_000 : 100;
        require(callOften(operator, times) == times * number, "direct calls");
        var proxy = (IntUnaryOperator) Proxy.newProxyInstance(loader, new Class<?>[] {IntUnaryOperator.class},
            (self, method, arguments) -> method.invoke(operator, arguments));
        require(callOften(proxy, 20) == 20 * number, "proxy");

        Method throughLibrary = plugin.getMethod("throughLibrary");
        for (int i = 0; i < 20; i++) require(throughLibrary.invoke(null).equals(number), "reflection");
        Class<?> parts = loader.loadClass(plugin.getName() + "$Part" + loader.digits).arrayType();
        var lookup = MethodHandles.publicLookup();
        var describe = lookup.findStatic(plugin, "describe", MethodType.methodType(String.class, parts));
        for (int i = 0; i < 130; i++) require(((String) describe.invoke(null)).endsWith("=" + number + "]"), "handle");
        try {
            lookup.findStatic(plugin, "fail", MethodType.methodType(void.class)).invokeExact();
            return null;
        } catch (RuntimeException failure) {
            return failure;
        }
    }

    static void work(int count) {
        try {
            for (int i = 0; i < count; i++) {
                int number = made.incrementAndGet();
                Throwable failure = usePlugin(number);
                require(failure.getStackTrace()[0].getClassName().endsWith("0" + number), "stack trace");
                right.incrementAndGet();
            }
        } catch (Throwable e) {
            e.printStackTrace();
        }
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        List<Thread> workers = new ArrayList<>();
        for (int i = 0; i < 3; i++) workers.add(new Thread(() -> work(count)));
        workers.forEach(Thread::start);
        for (int collectedAt = 0; workers.stream().anyMatch(Thread::isAlive); Thread.sleep(2)) {
            if (made.get() < collectedAt + 5) continue;
            collectedAt = made.get();
            Thread.getAllStackTraces();
            System.gc();
        }
        System.out.println(right.get() == 3 * count); // expect: true
    }
}
