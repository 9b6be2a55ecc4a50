// Uses up what the system allows, asks more of the VM while nothing is left, gives it all back, and works on.
// limits-test runs it. The argument is threads, memory, mappings or files.
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import sun.misc.Unsafe;

public class Starved {
    private static final int ROUNDS = 12;
    private static final Object[] SHELVES = new Object[200_000];
    private static final List<Runnable> WORK =
            List.of(Starved::compute, Starved::collect, Starved::defineClass, Starved::overflow, Starved::handOver);
    private static int collections;

    static void require(boolean condition) {
        if (!condition) {
            throw new AssertionError("a wrong result");
        }
    }

    static void compute() {
        TreeMap<Integer, Long> squares = new TreeMap<>();
        for (int i = 1; i <= 3000; i++) {
            squares.put(i, (long) i * i);
        }
        long sum = 0;
        for (long square : squares.values()) {
            sum += square;
        }
        require(sum == 3000L * 3001 * 6001 / 6);
    }

    /** A wide array makes the collector's list of pending work long. */
    static void collect() {
        for (int i = 0; i < SHELVES.length; i++) {
            require(SHELVES[i] == null || ((int[]) ((Object[]) SHELVES[i])[0])[0] == i);
            if (SHELVES[i] == null) {
                SHELVES[i] = new Object[] {new int[] {i}};
            }
        }
        if (++collections % 10 == 1) {
            System.gc();
        }
    }

    static void defineClass() {
        ClassLoader loader = new ClassLoader() {};
        Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {CharSequence.class}, (self, method, args) -> 7);
        require(((CharSequence) proxy).length() == 7);
    }

    static int descend(Object lock) {
        synchronized (lock) {
            return descend(lock) + 1;
        }
    }

    static void overflow() {
        Object lock = new Object();
        try {
            descend(lock);
        } catch (StackOverflowError e) {
            require(!Thread.holdsLock(lock));
        }
    }

    static void handOver() {
        Thread thread = new Thread(Starved::compute);
        thread.setUncaughtExceptionHandler((dead, error) -> require(error instanceof OutOfMemoryError));
        thread.start();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Any of it may fail, but only with an OutOfMemoryError. */
    static void workWhileStarved() {
        for (int i = 0; i < ROUNDS * WORK.size(); i++) {
            try {
                WORK.get(i % WORK.size()).run();
            } catch (OutOfMemoryError expected) {
                // The next piece may need less.
            }
        }
    }

    static String withoutThreads() throws InterruptedException {
        Semaphore leave = new Semaphore(0);
        List<Thread> threads = new ArrayList<>();
        try {
            while (true) {
                Thread thread = new Thread(leave::acquireUninterruptibly);
                thread.setUncaughtExceptionHandler((dead, error) -> {});
                thread.setDaemon(true);
                threads.add(thread);
                thread.start();
            }
        } catch (OutOfMemoryError e) {
            workWhileStarved();
            leave.release(threads.size());
            for (Thread thread : threads) {
                thread.join();
            }
            return e.getClass().getName();
        }
    }

    static Unsafe unsafe() throws ReflectiveOperationException {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return (Unsafe) field.get(null);
    }

    /** Each block holds the address of the one before. Ever smaller ones leave malloc nothing at all. */
    static String withoutMemory() throws ReflectiveOperationException {
        Unsafe unsafe = unsafe();
        unsafe.freeMemory(unsafe.allocateMemory(8));
        long last = 0;
        Error refusal = null;
        for (long size = 1 << 26; size >= 8; size = size > 1024 ? size / 2 : size - 8) {
            try {
                while (true) {
                    long block = unsafe.allocateMemory(size);
                    unsafe.putLong(block, last);
                    last = block;
                }
            } catch (OutOfMemoryError e) {
                refusal = e;
            }
        }
        workWhileStarved();
        while (last != 0) {
            long block = last;
            last = unsafe.getLong(block);
            unsafe.freeMemory(block);
        }
        return refusal.getClass().getName();
    }

    static String withoutMappings() throws ReflectiveOperationException {
        Unsafe unsafe = unsafe();
        List<ByteBuffer> mappings = new ArrayList<>();
        try (FileChannel file = FileChannel.open(Path.of("Starved.class"))) {
            while (true) {
                mappings.add(file.map(FileChannel.MapMode.READ_ONLY, 0, 1));
            }
        } catch (IOException e) {
            workWhileStarved();
            mappings.forEach(unsafe::invokeCleaner);
            return e.getMessage();
        }
    }

    static String withoutFiles() throws IOException {
        List<FileInputStream> files = new ArrayList<>();
        try {
            while (true) {
                files.add(new FileInputStream("/dev/null"));
            }
        } catch (IOException e) {
            workWhileStarved();
            for (FileInputStream file : files) {
                file.close();
            }
            return e.getMessage();
        }
    }

    public static void main(String[] args) throws Exception {
        // A class whose initializer fails is lost for good, as on any VM, so those that the work needs come first.
        defineClass();
        overflow();
        handOver();
        String refusal = switch (args[0]) {
            case "threads" -> withoutThreads();
            case "memory" -> withoutMemory();
            case "mappings" -> withoutMappings();
            default -> withoutFiles();
        };
        WORK.forEach(Runnable::run);
        System.out.println("recovered from " + refusal);
    }
}
