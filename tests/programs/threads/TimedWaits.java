// Timeouts last at least as long as asked; wait gives up a recursive lock whole; and the misuses of each.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

public class TimedWaits {
    interface Action { void run() throws Exception; }

    static final Object LOCK = new Object();
    static boolean notified;

    static boolean lasts20Millis(Action action) throws Exception {
        long start = System.nanoTime();
        action.run();
        return System.nanoTime() - start >= TimeUnit.MILLISECONDS.toNanos(19);
    }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static void waitAtDepth(int depth) throws InterruptedException {
        synchronized (LOCK) {
            if (depth > 0) {
                waitAtDepth(depth - 1);
                return;
            }
            new Thread(() -> {
                synchronized (LOCK) {
                    notified = true;
                    LOCK.notify();
                }
            }).start();
            while (!notified) {
                LOCK.wait(Long.MAX_VALUE);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(lasts20Millis(() -> Thread.sleep(20))); // expect: true
        System.out.println(lasts20Millis(() -> Thread.currentThread().join(20))); // expect: true
        synchronized (LOCK) {
            LOCK.notifyAll(); // Not remembered for a later wait.
            System.out.println(lasts20Millis(() -> LOCK.wait(20)) + " " + Thread.holdsLock(LOCK)); // expect: true true
            attempt(() -> LOCK.wait(-1)); // expect: java.lang.IllegalArgumentException: timeout value is negative
            Thread.currentThread().interrupt();
            attempt(() -> LOCK.wait(Long.MAX_VALUE)); // expect: java.lang.InterruptedException
        }
        waitAtDepth(50);
        System.out.println(notified + " " + Thread.holdsLock(LOCK)); // expect: true false

        LockSupport.parkNanos(1_000_000);
        LockSupport.parkUntil(System.currentTimeMillis() + 5);
        LockSupport.parkUntil(1);
        Thread.currentThread().interrupt();
        LockSupport.parkNanos(Long.MAX_VALUE);
        attempt(() -> Thread.sleep(0)); // expect: java.lang.InterruptedException: sleep interrupted
        attempt(() -> Thread.sleep(-1)); // expect: java.lang.IllegalArgumentException: timeout value is negative
        attempt(LOCK::wait); // expect: java.lang.IllegalMonitorStateException: current thread is not owner
        attempt(LOCK::notify); // expect: java.lang.IllegalMonitorStateException: current thread is not owner
    }
}
