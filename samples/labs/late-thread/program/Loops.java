// Three threads run compiled loops, and main stops the world.
// Arguments: the rounds of each loop, and then the loops of t1, t2 and t3.
import cortado.VM;

public class Loops extends Thread {
    static int rounds;

    final String loop;
    volatile boolean hasBegun;

    Loops(String name, String loop) {
        super(name);
        this.loop = loop;
        setDaemon(true);
    }

    static long sum(int n) {
        long total = 0;
        for (int i = 0; i < n; i++) {
            total += i;
        }
        return total;
    }

    static long hash(int n) {
        long hash = 7;
        for (int left = n; left > 0; left--) {
            hash = 31 * hash + left;
        }
        return hash;
    }

    static long squares(int n) {
        long total = 0;
        int i = 0;
        while (i < n) {
            total += (long) i * i;
            i++;
        }
        return total;
    }

    static long parity(int n) {
        long bits = 0;
        for (long i = 0; i < n; i++) {
            bits ^= i;
        }
        return bits;
    }

    static long harmonic(int n) {
        double total = 0;
        for (double x = 1; x <= n; x++) {
            total += 1 / x;
        }
        return (long) total;
    }

    static long wander(int n) {
        long steps = 0;
        for (int at = 0; at < n; at += 1 + (at & 1)) {
            steps++;
        }
        return steps;
    }

    long runLoop(int n) {
        return switch (loop) {
            case "sum" -> sum(n);
            case "hash" -> hash(n);
            case "squares" -> squares(n);
            case "parity" -> parity(n);
            case "harmonic" -> harmonic(n);
            case "wander" -> wander(n);
            default -> throw new IllegalArgumentException(loop);
        };
    }

    @Override
    public void run() {
        hasBegun = true;
        while (true) {
            runLoop(rounds);
        }
    }

    /** Compiles this thread's loop, and prints what one call costs when nothing else runs. */
    void prepare() {
        runLoop(10);
        VM.compile(Loops.class, loop);
        long start = VM.ticks();
        runLoop(rounds);
        long ticks = VM.ticks() - start;
        System.out.println(String.join(" ", loop, "takes", Long.toString(ticks), "ticks"));
    }

    public static void main(String[] args) {
        rounds = Integer.parseInt(args[0]);
        Loops[] threads = {new Loops("t1", args[1]), new Loops("t2", args[2]), new Loops("t3", args[3])};
        for (Loops thread : threads) {
            thread.prepare();
        }

        VM.markStart();
        for (Loops thread : threads) {
            thread.start();
        }
        while (!(threads[0].hasBegun && threads[1].hasBegun && threads[2].hasBegun)) {
            Thread.yield();
        }
        stopTheWorld();
    }

    static void stopTheWorld() {
        System.gc();
    }
}
