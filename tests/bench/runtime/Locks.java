// Stresses locks: four threads share a monitor and a ReentrantLock, and each has a StringBuffer of its own.
// args: 1000000
import java.util.concurrent.locks.ReentrantLock;

public class Locks {
    static final ThreadLocal<StringBuffer> NOTES = ThreadLocal.withInitial(StringBuffer::new);
    static final ReentrantLock LOCK = new ReentrantLock();
    static long underMonitor;
    static long underLock;

    static synchronized void addUnderMonitor(int amount) {
        underMonitor += amount;
    }

    static void addUnderLock(int amount) {
        LOCK.lock();
        try {
            underLock += amount;
        } finally {
            LOCK.unlock();
        }
    }

    static void work(int rounds) {
        for (int round = 0; round < rounds; round++) {
            StringBuffer notes = NOTES.get();
            notes.setLength(round % 8);
            addUnderMonitor(notes.append('x').length());
            addUnderLock(round % 3);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> work(Integer.parseInt(args[0])));
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(underMonitor + " " + underLock);
    }
}
