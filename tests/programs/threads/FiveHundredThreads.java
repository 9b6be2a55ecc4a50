// 500 live threads with ThreadLocal values; a daemon thread does not keep the VM alive.
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

public class FiveHundredThreads {
    static final ThreadLocal<long[]> MINE = ThreadLocal.withInitial(() -> new long[] {1});
    static final InheritableThreadLocal<Integer> INHERITED = new InheritableThreadLocal<>();

    public static void main(String[] args) throws Exception {
        Thread daemon = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
        daemon.setDaemon(true);
        daemon.start();
        CountDownLatch ready = new CountDownLatch(500), go = new CountDownLatch(1);
        long[] results = new long[500];
        Thread[] ts = new Thread[500];
        for (int i = 0; i < ts.length; i++) {
            int id = i;
            INHERITED.set(i * 3);
            ts[i] = new Thread(() -> {
                MINE.get()[0] += (long) id * id;
                ready.countDown();
                try { go.await(); } catch (InterruptedException e) { return; }
                results[id] = MINE.get()[0] * 1000 + INHERITED.get();
            });
            ts[i].start();
        }
        ready.await();
        System.gc();
        System.out.println(Arrays.stream(ts).filter(Thread::isAlive).count() + " " + ts[499].getName());
        // expect: 500 Thread-500
        go.countDown();
        for (Thread t : ts) t.join();
        System.out.println(Arrays.hashCode(results) + " " + results[499] + " " + MINE.get()[0] + " " + daemon.isAlive());
        // expect: 141489439 249003497 1 true
    }
}
