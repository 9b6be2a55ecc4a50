// A cycle through a monitor and a ReentrantLock is reported, although the JDK's cleaner has a timer.
// flags: -XX:Seed=1
// skip java: it would hang
// status: 2
// stderr: "main" waits to lock a java.lang.Object
// stderr: "other" waits to be unparked by a java.util.concurrent.locks.ReentrantLock$NonfairSync
// stderr: Cycle: "main" -> "other" -> "main"
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class StuckOnLocks {
    public static void main(String[] args) throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch hasMonitor = new CountDownLatch(1);
        lock.lock();
        new Thread(() -> {
            synchronized (monitor) {
                hasMonitor.countDown();
                lock.lock();
            }
        }, "other").start();
        hasMonitor.await();
        synchronized (monitor) {
            System.out.println("never");
        }
    }
}
