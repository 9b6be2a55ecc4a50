// Three threads allocate arrays of one size, at two sites in turn.
// Arguments: the size in bytes, the site that goes first, the thread that ends, and each thread's rounds.
import cortado.VM;

public class Allocators extends Thread {
    static final int ARRAY_HEADER = 12;
    static final Object LOCK = new Object();

    static int size;
    static boolean isLeftFirst;
    static int finished;
    static byte[] newest;

    final int rounds;
    final boolean endsEarly;

    Allocators(String name, String rounds, String ending) {
        super(name);
        this.rounds = Integer.parseInt(rounds);
        endsEarly = name.equals(ending);
        setDaemon(true);
    }

    static void left() {
        newest = new byte[size - ARRAY_HEADER];
    }

    static void right() {
        newest = new byte[size - ARRAY_HEADER];
    }

    @Override
    public void run() {
        for (int round = 0; round < rounds; round++) {
            if (isLeftFirst) {
                left();
                right();
            } else {
                right();
                left();
            }
        }
        synchronized (LOCK) {
            finished++;
            LOCK.notifyAll();
            while (!endsEarly) {
                await();
            }
        }
    }

    static void await() {
        try {
            LOCK.wait();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        size = Integer.parseInt(args[0]);
        isLeftFirst = args[1].equals("left");
        Allocators[] threads = {
            new Allocators("ant", args[3], args[2]),
            new Allocators("bee", args[4], args[2]),
            new Allocators("cricket", args[5], args[2]),
        };

        VM.markStart();
        newest = new byte[size - ARRAY_HEADER]; // main claims one TLAB, and never needs another.
        for (Allocators thread : threads) {
            thread.start();
        }
        synchronized (LOCK) {
            while (finished < threads.length) {
                await();
            }
        }
        for (Allocators thread : threads) {
            if (thread.endsEarly) {
                thread.join();
            }
        }
        measure();
    }

    static void measure() {
        VM.postTotals();
        VM.collect();
    }
}
