// A handler of our own for one signal; then SIGTERM, which runs the shutdown hooks and sets the exit status.
// status: 143
import java.util.concurrent.Semaphore;
import sun.misc.Signal;

public class Signals {
    public static void main(String[] args) throws Exception {
        Semaphore handled = new Semaphore(0);
        Signal alarm = new Signal("ALRM");
        Signal.handle(alarm, signal -> {
            System.out.println(signal + " " + signal.getNumber() + " on " + Thread.currentThread().getName());
            // expect: SIGALRM 14 on SIGALRM handler
            // expect: SIGALRM 14 on SIGALRM handler
            handled.release();
        });
        for (int i = 0; i < 2; i++) {
            Signal.raise(alarm);
            handled.acquire();
        }
        try {
            new Signal("NONSENSE");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage()); // expect: Unknown signal: NONSENSE
        }
        try {
            Signal.handle(new Signal("KILL"), signal -> {});
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage()); // expect: Signal already used by VM or OS: SIGKILL
        }

        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"))); // expect: hook
        Signal.raise(new Signal("TERM"));
        Thread.sleep(Long.MAX_VALUE);
    }
}
