// The reader tests `isFull` before it takes the lock. If the writer runs between that test and the
// wait, its notify finds nobody waiting, and the reader then waits for one that never comes.
// The cure is to test under the lock: synchronized (this) { while (!isFull) wait(); }
// Compare seeds: cortado -XX:Seed=1 samples/MissedNotify.java
public class MissedNotify {
    volatile boolean isFull;
    int letter;

    public static void main(String[] args) throws InterruptedException {
        int sum = 0;
        for (int round = 0; round < 20; round++) {
            MissedNotify mailbox = new MissedNotify();
            new Thread(mailbox::write, "writer").start();
            sum += mailbox.read();
        }
        System.out.println("Letters read: " + sum);
    }

    synchronized void write() {
        letter = 1;
        isFull = true;
        notify();
    }

    int read() throws InterruptedException {
        if (!isFull) {
            synchronized (this) {
                wait();
            }
        }
        return letter;
    }
}
