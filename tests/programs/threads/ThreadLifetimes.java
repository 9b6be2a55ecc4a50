// Short threads leave nothing behind, a thread can have its own stack size, and main can be joined.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

public class ThreadLifetimes {
    static int depth;

    public static void main(String[] args) throws Exception {
        int before = mappings();
        for (int i = 0; i < 2000; i++) {
            Thread thread = new Thread(() -> {});
            thread.start();
            while (thread.isAlive()) { // these race with the thread's end
                LockSupport.unpark(thread);
                thread.interrupt();
                thread.join(i % 2);
            }
        }
        System.out.println(mappings() - before < 1000); // expect: true

        System.out.println(depthWith(16 << 20) > 4 * depthWith(256 << 10)); // expect: true
        System.out.println(depthWith(1) > 0); // expect: true

        Thread main = Thread.currentThread();
        new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            System.out.println(main.getState()); // expect: TERMINATED
        }).start();
    }

    static int mappings() throws Exception {
        return Files.readAllLines(Path.of("/proc/self/maps")).size();
    }

    static int depthWith(long stackSize) throws InterruptedException {
        depth = 0;
        Thread thread = new Thread(null, () -> {
            try {
                recurse();
            } catch (StackOverflowError expected) {
                // `depth` has the answer.
            }
        }, "deep", stackSize);
        thread.start();
        thread.join();
        return depth;
    }

    static void recurse() {
        depth++;
        recurse();
    }
}
