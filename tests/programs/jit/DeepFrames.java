// A new subclass deoptimizes frames that are deep in another thread's stack and hold locks.
// compiled: DeepFrames::descend
import java.util.concurrent.CountDownLatch;

public class DeepFrames {
    static class Shape {
        int sides() {
            return 3;
        }
    }

    static class Square extends Shape {
        @Override
        int sides() {
            return 4;
        }
    }

    static volatile Shape shape = new Shape();
    static final CountDownLatch atBottom = new CountDownLatch(1), changed = new CountDownLatch(1);
    static volatile boolean waits;

    static void bottom() throws InterruptedException {
        atBottom.countDown();
        if (waits) changed.await();
    }

    static synchronized double descend(int depth, long carried, Object lock) throws InterruptedException {
        double half = depth / 2.0;
        if (depth == 0) {
            bottom();
            return 0;
        }
        synchronized (lock) {
            return descend(depth - 1, carried + 1, lock) + half + shape.sides() + carried % 2;
        }
    }

    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        for (int i = 0; i < 3000; i++) descend(10, 0, lock);
        waits = true;
        Thread diver = new Thread(() -> {
            try {
                System.out.println(descend(500, 1L << 40, lock)); // expect: 64875.0
                System.out.println(Thread.holdsLock(lock)); // expect: false
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        diver.start();
        while (diver.getState() != Thread.State.WAITING) Thread.sleep(1);
        shape = (Shape) Class.forName("DeepFrames$Square").getDeclaredConstructor().newInstance();
        System.gc();
        changed.countDown();
        diver.join();
    }
}
