// A program's own signal handler, the signals that the VM keeps, and SIGTERM, which runs the hooks.
// status: 143
import java.util.concurrent.Semaphore;
import sun.misc.Signal;
import sun.misc.SignalHandler;

public class Signals {
    public static void main(String[] args) throws Exception {
        Semaphore handled = new Semaphore(0);
        SignalHandler handler = signal -> handled.release();
        Signal user = new Signal("USR1");
        Signal.handle(user, handler);
        Signal.raise(user);
        Signal.raise(user);
        handled.acquire(2);
        System.out.println(Signal.handle(user, SignalHandler.SIG_IGN) == handler); // expect: true

        for (String name : new String[] {"QUIT", "NOSUCH"}) {
            try {
                Signal.handle(new Signal(name), handler);
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
                // expect: Signal already used by VM or OS: SIGQUIT
                // expect: Unknown signal: NOSUCH
            }
        }

        send("PIPE");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook"))); // expect: hook
        send("TERM");
        Thread.sleep(Long.MAX_VALUE);
    }

    static void send(String signal) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + ProcessHandle.current().pid()).start().waitFor();
    }
}
