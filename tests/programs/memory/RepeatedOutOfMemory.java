// OutOfMemoryError from each kind of allocation, caught again and again, on the main thread and another.
// flags: -Xmx16m
// skip none: it needs a collection
import java.lang.reflect.Array;
import java.util.function.Supplier;

public class RepeatedOutOfMemory {
    record Link(Object payload, Link next) {}

    static final long[] TEMPLATE = new long[20_000];
    static final String TEXT = "x".repeat(100_000);

    static OutOfMemoryError fill(Supplier<Object> allocation) {
        Link chain = null;
        try {
            while (true) {
                synchronized (TEMPLATE) {
                    chain = new Link(allocation.get(), chain);
                }
            }
        } catch (OutOfMemoryError e) {
            return e;
        }
    }

    static void exhaust(Supplier<Object> allocation) {
        System.out.println(fill(allocation).getMessage() + ", locked: " + Thread.holdsLock(TEMPLATE));
    }

    public static void main(String[] args) throws Exception {
        exhaust(() -> new byte[100_000]); // expect: Java heap space, locked: false
        exhaust(() -> new Object[30_000]); // expect: Java heap space, locked: false
        exhaust(() -> new int[10][3000]); // expect: Java heap space, locked: false
        exhaust(TEMPLATE::clone); // expect: Java heap space, locked: false
        exhaust(() -> Array.newInstance(double.class, 20_000)); // expect: Java heap space, locked: false
        exhaust(() -> TEXT.concat("y")); // expect: Java heap space, locked: false
        exhaust(() -> new long[Integer.MAX_VALUE]); // expect: Requested array size exceeds VM limit, locked: false
        Thread other = new Thread(() -> exhaust(() -> new char[50_000])); // expect: Java heap space, locked: false
        other.start();
        other.join();
        System.out.println(new byte[4 << 20].length); // expect: 4194304
    }
}
