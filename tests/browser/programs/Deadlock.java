import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

// Deadlocks under any seed: each thread takes one lock, and waits until the other has done so too.
public class Deadlock {
    static final Lock A = new ReentrantLock();
    static final Lock B = new ReentrantLock();
    static volatile int holders;

    static void both(Lock first, Lock second) {
        first.lock();
        synchronized (Deadlock.class) {
            holders++;
        }
        while (holders < 2) Thread.yield();
        second.lock();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread a = new Thread(() -> both(A, B), "a");
        Thread b = new Thread(() -> both(B, A), "b");
        a.start();
        b.start();
        a.join();
    }
}
