// Stops the world while one thread computes, one sleeps and one is in native code. Which is waited for?
// See for yourself: ./dev run -Xlog:safepoint=debug samples/Safepoints.java
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;

public class Safepoints {
    static volatile long count;

    public static void main(String[] args) throws Exception {
        Pipe silent = Pipe.open();
        start("sleeper", () -> Thread.sleep(60_000));
        start("reader", () -> silent.source().read(ByteBuffer.allocateDirect(1)));
        start("counter", Safepoints::countForever);

        Thread.sleep(200);
        System.gc();
        System.out.println("the world runs again"); // expect: the world runs again
    }

    static void countForever() {
        while (true) {
            count++; // the jump back to the top of the loop is a poll
        }
    }

    interface Work {
        void run() throws InterruptedException, IOException;
    }

    static void start(String name, Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (InterruptedException | IOException e) {
                throw new IllegalStateException(e);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
    }
}
