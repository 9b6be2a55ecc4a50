// Asks for safepoints while other threads run or sleep. Arguments: running|sleeping, threads, safepoints.
// With 500 running, only the first safepoint finds them all in Java: few have had a turn again by the next.
// one: running 1 200
// eight: running 8 100
// many: running 500 1
// asleep: sleeping 500 200
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class StopTheWorld {
    // Hundreds of busy threads on a few processors can keep a VM from finishing for minutes, so they give up.
    static final long WORK_NANOS = 5_000_000_000L;
    static final long NAP_NANOS = 100_000_000L;

    static volatile Long startTime;
    static volatile Long endTime;
    static long sink;

    public static void main(String[] args) throws InterruptedException {
        Runnable work = args[0].equals("running") ? StopTheWorld::compute : StopTheWorld::sleep;
        int threads = Integer.parseInt(args[1]);
        CountDownLatch working = new CountDownLatch(threads);
        Thread bystander = startDaemon(StopTheWorld::sleep);
        for (int i = 0; i < threads; i++) {
            startDaemon(() -> {
                // They start by the clock. To wake them, main would have to compete with those already awake.
                while (startTime == null || System.nanoTime() - startTime < 0) {
                    LockSupport.parkNanos(NAP_NANOS);
                }
                working.countDown();
                work.run();
            });
        }
        startTime = System.nanoTime() + NAP_NANOS;
        working.await();
        endTime = System.nanoTime() + WORK_NANOS;

        for (int left = Integer.parseInt(args[2]); left > 0 && hasTime(); left--) {
            bystander.getStackTrace(); // a safepoint whose operation costs next to nothing
            Thread.sleep(2);
        }
        Runtime.getRuntime().halt(0);
    }

    static Thread startDaemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static boolean hasTime() {
        return endTime == null || System.nanoTime() - endTime < 0;
    }

    static void compute() {
        while (hasTime()) {
            long sum = sink;
            for (int i = 0; i < 1_000_000; i++) {
                sum = sum * 31 + i;
            }
            sink = sum;
        }
    }

    static void sleep() {
        while (true) {
            LockSupport.park();
        }
    }
}
