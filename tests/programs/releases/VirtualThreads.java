// Virtual threads start, block, are interrupted and end as they do on HotSpot.
// jdk: 21 25
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

public class VirtualThreads {
    static void waitForInterrupt() {
        while (!Thread.interrupted()) LockSupport.park();
        System.out.println(StackWalker.getInstance().<String>walk(frames -> frames.findFirst().get().getMethodName()));
    }

    public static void main(String[] args) throws Exception {
        Thread waiter = Thread.ofVirtual().name("waiter").start(VirtualThreads::waitForInterrupt);
        while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println(waiter.isVirtual() + " " + waiter.isDaemon()); // expect: true true
        System.out.println(waiter.threadId() > Thread.currentThread().threadId()); // expect: true
        System.out.println(Thread.getAllStackTraces().containsKey(waiter)); // expect: false
        System.out.println(Stream.of(waiter.getStackTrace()).anyMatch(
                frame -> frame.getMethodName().equals("waitForInterrupt"))); // expect: true
        waiter.interrupt(); // expect: waitForInterrupt
        System.out.println(waiter.join(Duration.ofMinutes(1)) + " " + waiter.getState()); // expect: true TERMINATED

        AtomicInteger sum = new AtomicInteger();
        CountDownLatch allStarted = new CountDownLatch(50);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 1; i <= 50; i++) {
                int share = i;
                executor.submit(() -> {
                    allStarted.countDown();
                    allStarted.await();
                    return sum.addAndGet(share);
                });
            }
        }
        System.out.println(sum); // expect: 1275

        long start = System.nanoTime();
        Thread.sleep(Duration.ofMillis(20));
        System.out.println(System.nanoTime() - start >= 20_000_000); // expect: true

        // The VM does not wait for it.
        Thread.startVirtualThread(LockSupport::park);
    }
}
