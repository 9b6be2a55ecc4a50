// Asks for safepoints while other threads run or sleep. Arguments: running|sleeping, threads, safepoints.
// one: running 1 200
// eight: running 8 100
// many: running 500 15
// asleep: sleeping 500 200
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class StopTheWorld {
    static volatile boolean started;
    static long sink;

    public static void main(String[] args) throws InterruptedException {
        Runnable work = args[0].equals("running") ? StopTheWorld::compute : StopTheWorld::sleep;
        Thread[] workers = new Thread[Integer.parseInt(args[1])];
        CountDownLatch working = new CountDownLatch(workers.length);
        for (int i = 0; i < workers.length; i++) {
            workers[i] = startDaemon(() -> {
                while (!started) {
                    LockSupport.park();
                }
                working.countDown();
                work.run();
            });
        }
        Thread bystander = startDaemon(StopTheWorld::sleep);
        started = true;
        for (Thread worker : workers) {
            LockSupport.unpark(worker);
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
