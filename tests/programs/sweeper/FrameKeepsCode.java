// Not entrant code stays for as long as any thread has a frame in it, and that frame runs on.
// flags: -Xbatch -XX:CompileCommand=compileonly,FrameKeepsCode::held
// skip java: needs cortado.VM
import cortado.VM;
import java.util.concurrent.Semaphore;

public class FrameKeepsCode {
    static final Semaphore arrived = new Semaphore(0);
    static final Semaphore mayLeave = new Semaphore(1);

    static void pause() {
        arrived.release();
        mayLeave.acquireUninterruptibly();
    }

    static int held(int x) {
        pause();
        return x + 1;
    }

    static void sweepAndShow(int traversals) {
        for (int i = 0; i < traversals; i++) {
            VM.sweep();
        }
        System.out.println(VM.state(FrameKeepsCode.class, "held"));
    }

    public static void main(String[] args) throws InterruptedException {
        held(0);
        arrived.acquire();
        System.out.println(VM.compile(FrameKeepsCode.class, "held")); // expect: true
        int[] result = new int[1];
        Thread holder = new Thread(() -> result[0] = held(41), "holder");
        holder.start();
        arrived.acquire();

        VM.invalidate(FrameKeepsCode.class, "held");
        sweepAndShow(10); // expect: not entrant
        mayLeave.release();
        holder.join();
        System.out.println(result[0]); // expect: 42
        sweepAndShow(1); // expect: zombie
        sweepAndShow(2); // expect: flushed
    }
}
