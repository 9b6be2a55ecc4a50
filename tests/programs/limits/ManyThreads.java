// Thousands of threads are alive at once, keep their objects through full collections, and meet at one monitor.
// args: 2000
// flags gc-stress: -XX:GCALotInterval=20000
// skip deopt: its constant safepoints would each visit every thread
import java.util.concurrent.CountDownLatch;

public class ManyThreads {
    private final int count;
    private final CountDownLatch started;
    private final CountDownLatch collected = new CountDownLatch(1);
    private int arrived;
    private long sum;

    ManyThreads(int count) {
        this.count = count;
        started = new CountDownLatch(count);
    }

    void live(int number) {
        int[] own = {number};
        started.countDown();
        try {
            collected.await();
            meet(own[0]);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    synchronized void meet(int number) throws InterruptedException {
        sum += number;
        if (++arrived == count) {
            notifyAll();
        }
        while (arrived < count) {
            wait();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ManyThreads all = new ManyThreads(Integer.parseInt(args[0]));
        Thread[] threads = new Thread[all.count];
        for (int i = 0; i < threads.length; i++) {
            int number = i + 1;
            threads[i] = new Thread(() -> all.live(number));
            threads[i].start();
        }
        all.started.await();
        for (int i = 0; i < 5; i++) {
            System.gc();
        }
        all.collected.countDown();
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(all.sum == all.count * (all.count + 1L) / 2); // expect: true
    }
}
