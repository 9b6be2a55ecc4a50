// Keeps every part of the VM at work until stdin ends, and checks each result. tests/tools/run-soak watches it.
// Each round runs all the jobs at once, on new threads, and then rests so that the run takes about half a processor.
// flags: -Xms48m -Xmx48m -XX:+AlwaysPreTouch -XX:ReservedCodeCacheSize=1m -XX:CompileThreshold=500
// flags: -XX:NativeMemoryTracking=summary -XX:StartFlightRecording:filename=soak.jfr,settings=profile,maxsize=8m
// flags generational: -Xmn4m
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public class Soak {
    private static final double PROCESSOR_SHARE = 0.45;
    private static final Node[] FOREST = new Node[300];
    private static final long[] ACCOUNTS = new long[8];
    private static final Object[] LOCKS = IntStream.range(0, ACCOUNTS.length).mapToObj(i -> new Object()).toArray();
    /** Some plug-ins outlive their round, so that their classes die old and their code dies cold. */
    private static final IntToLongFunction[] KEPT_PLUGINS = new IntToLongFunction[16];
    private static volatile boolean isOver;

    interface Job {
        void run(Random dice) throws Exception;
    }

    record Node(Node left, Node right, int value) {
        static Node of(int depth, int value) {
            return depth == 0 ? null : new Node(of(depth - 1, value), of(depth - 1, value), value);
        }

        static long sum(Node node) {
            return node == null ? 0 : node.value + sum(node.left) + sum(node.right);
        }
    }

    /** Sums 0 to n-1 twice. The second half begins with a new subclass, which compiled code had bet against. */
    public static class Plugin implements IntToLongFunction {
        private static final String[] ADDERS = {"Soak$Plugin$Adder", "Soak$Plugin$ThrowingAdder"};

        static class Adder {
            long add(long sum, int term) {
                return sum + term;
            }
        }

        static class ThrowingAdder extends Adder {
            @Override
            long add(long sum, int term) {
                try {
                    return sum + term + (new int[1])[term % 1000 / 999];
                } catch (ArrayIndexOutOfBoundsException e) {
                    return sum + term;
                }
            }
        }

        static Adder adderCalled(String name) {
            try {
                return (Adder) Class.forName(name).getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        @Override
        public long applyAsLong(int n) {
            Adder adder = new Adder();
            LongUnaryOperator same = sum -> Long.valueOf(sum);
            long sum = 0;
            for (int i = 0; i < 2 * n; i++) {
                if (i % 1000 == 0) {
                    adder = adderCalled(ADDERS[i / n]);
                }
                synchronized (adder) {
                    sum = same.applyAsLong(adder.add(sum, i % n));
                }
            }
            return sum;
        }
    }

    public static class Hidden implements IntToLongFunction {
        @Override
        public long applyAsLong(int n) {
            long sum = 0;
            for (int i = 0; i < n; i++) {
                sum += 2L * i;
            }
            return sum;
        }
    }

    static class PluginLoader extends ClassLoader {
        PluginLoader() {
            super(null);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = classFile(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static byte[] classFile(String name) throws IOException {
        try (InputStream in = Soak.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        }
    }

    static void require(long expected, long actual, String what) {
        if (expected != actual) {
            throw new AssertionError(what + " is " + actual + ", not " + expected);
        }
    }

    static void replaceTrees(Random dice) {
        for (int i = 0; i < 100; i++) {
            int place = dice.nextInt(FOREST.length);
            Node old = FOREST[place];
            require(old == null ? 0 : 1023L * old.value, Node.sum(old), "a tree's sum");
            FOREST[place] = Node.of(10, dice.nextInt());
        }
    }

    static void transfer(Random dice) throws InterruptedException {
        for (int i = 0; i < 10_000; i++) {
            int from = dice.nextInt(ACCOUNTS.length - 1);
            int to = dice.nextInt(from + 1, ACCOUNTS.length);
            synchronized (LOCKS[from]) {
                synchronized (LOCKS[to]) {
                    ACCOUNTS[from] -= i;
                    ACCOUNTS[to] += i;
                }
                if (i % 2000 == 0) {
                    LOCKS[from].wait(1);
                }
            }
        }
    }

    static void runPlugins(Random dice) throws ReflectiveOperationException, IOException {
        ClassLoader loader = new PluginLoader();
        IntToLongFunction plugin = instanceOf(loader.loadClass("Soak$Plugin"));
        IntToLongFunction proxy = (IntToLongFunction) Proxy.newProxyInstance(loader,
                new Class<?>[] {IntToLongFunction.class}, (self, method, args) -> method.invoke(plugin, args));
        IntToLongFunction hidden =
                instanceOf(MethodHandles.lookup().defineHiddenClass(classFile("Soak$Hidden"), true).lookupClass());
        int place = dice.nextInt(KEPT_PLUGINS.length);
        for (IntToLongFunction each : new IntToLongFunction[] {proxy, hidden, KEPT_PLUGINS[place]}) {
            int n = dice.nextInt(10_000, 40_000);
            require(n * (n - 1L), (each != null ? each : plugin).applyAsLong(n), "a plug-in's sum");
        }
        KEPT_PLUGINS[place] = dice.nextBoolean() ? plugin : hidden;
    }

    static IntToLongFunction instanceOf(Class<?> type) throws ReflectiveOperationException {
        return (IntToLongFunction) type.getConstructor().newInstance();
    }

    /** Interned strings, weak references and direct buffers all leave something for the VM to clear away. */
    static void leaveLitter(Random dice) {
        for (int i = 0; i < 200; i++) {
            long value = dice.nextLong();
            String text = String.format("%d", value).intern();
            WeakReference<String> weak = new WeakReference<>(Long.toString(value).intern());
            ByteBuffer buffer = ByteBuffer.allocateDirect(64).putLong(8, value);
            require(value, Long.parseLong(weak.get()), "a weak reference's text");
            require(Long.parseLong(text), buffer.getLong(8), "a buffer's content");
        }
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    static void walkStacks(Random dice) {
        try {
            descend(0);
        } catch (StackOverflowError e) {
            require(1024, e.getStackTrace().length, "a stack trace's length");
        }
        require(1, Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().equals("main")).count(),
                "the number of main threads");
    }

    static void runRound(long round) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Job job : List.<Job>of(Soak::replaceTrees, Soak::transfer, Soak::transfer, Soak::transfer,
                Soak::runPlugins, Soak::runPlugins, Soak::leaveLitter, Soak::walkStacks)) {
            Random dice = new Random(round * 100 + threads.size());
            threads.add(new Thread(() -> runOrDie(job, dice)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        require(0, LongStream.of(ACCOUNTS).sum(), "the accounts' total");
    }

    static void runOrDie(Job job, Random dice) {
        try {
            job.run(dice);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread listener = new Thread(() -> runOrDie(dice -> isOver = System.in.read() < 0, null));
        listener.setDaemon(true);
        listener.start();
        System.out.println("started");
        long start = System.nanoTime();
        long rounds = 0;
        while (!isOver) {
            runRound(rounds++);
            long restNanos = (long) (cpuTime().toNanos() / PROCESSOR_SHARE) - (System.nanoTime() - start);
            Thread.sleep(Math.max(0, restNanos / 1_000_000));
        }
        System.out.printf("%d rounds were right, in %d s of CPU time%n", rounds, cpuTime().toSeconds());
        System.out.println("unloaded_classes " + ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount());
    }
}
