// Asks for safepoints while other threads run or sleep. Arguments: running|sleeping, threads, safepoints.
// one: running 1 200
// eight: running 8 100
// many: running 500 3
// asleep: sleeping 500 200
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class StopTheWorld {
    static long sink;

    public static void main(String[] args) throws InterruptedException {
        Runnable work = args[0].equals("running") ? StopTheWorld::compute : StopTheWorld::sleep;
        int threads = Integer.parseInt(args[1]);
        // The workers start by the clock. To wake them, main would have to compete with those already awake.
        long startTime = System.nanoTime() + 100_000_000L + threads * 1_000_000L;
        CountDownLatch working = new CountDownLatch(threads);
        Thread bystander = startDaemon(StopTheWorld::sleep);
        for (int i = 0; i < threads; i++) {
            startDaemon(() -> {
                while (System.nanoTime() - startTime < 0) {
                    LockSupport.parkNanos(startTime - System.nanoTime());
                }
                working.countDown();
                work.run();
            });
        }
        working.await();

        for (int left = Integer.parseInt(args[2]); left > 0; left--) {
            Thread.sleep(2);
            bystander.getStackTrace(); // a safepoint whose operation costs next to nothing
        }
        Runtime.getRuntime().halt(0);
    }

    static Thread startDaemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void compute() {
        while (true) {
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
