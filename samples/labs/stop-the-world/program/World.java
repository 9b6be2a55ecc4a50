// Starts a thread t1, t2 ... for each argument, which is its job, and then stops the world.
import cortado.VM;

public class World extends Thread {
    static final Object HELD_BY_MAIN = new Object();
    static final Object NEVER_NOTIFIED = new Object();

    static volatile boolean isRaised;

    final String job;
    volatile long progress;

    World(String name, String job) {
        super(name);
        this.job = job;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            switch (job) {
                case "count" -> count();
                case "spin" -> spin();
                case "nap" -> nap();
                case "listen" -> listen();
                case "queue" -> queue();
                case "compress" -> compress();
                default -> throw new IllegalArgumentException(job);
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    void count() {
        while (true) {
            progress++;
        }
    }

    /** Waits for a flag that nobody raises. */
    void spin() {
        progress = 1;
        while (!isRaised) {
            continue;
        }
    }

    void nap() throws InterruptedException {
        Thread.sleep(60_000);
    }

    void listen() throws InterruptedException {
        synchronized (NEVER_NOTIFIED) {
            NEVER_NOTIFIED.wait();
        }
    }

    void queue() {
        synchronized (HELD_BY_MAIN) {
            progress = 1;
        }
    }

    /** Stands for a C library that keeps a processor busy for a minute. */
    void compress() {
        VM.stayInNative(60_000_000_000L);
    }

    boolean hasEndlessLoop() {
        return job.equals("count") || job.equals("spin");
    }

    /** Returns when each thread has settled into its job. The loops start last, to keep the run short. */
    static void startAll(World[] threads) throws InterruptedException {
        for (World thread : threads) {
            if (!thread.hasEndlessLoop()) {
                thread.start();
            }
        }
        Thread.sleep(1);
        for (World thread : threads) {
            if (thread.hasEndlessLoop()) {
                thread.start();
                while (thread.progress == 0) {
                    Thread.yield();
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        World[] threads = new World[args.length];
        for (int i = 0; i < args.length; i++) {
            threads[i] = new World("t".concat(Integer.toString(i + 1)), args[i]);
        }

        VM.markStart();
        synchronized (HELD_BY_MAIN) {
            startAll(threads);
            stopTheWorld();
        }
    }

    static void stopTheWorld() {
        System.gc();
    }
}
