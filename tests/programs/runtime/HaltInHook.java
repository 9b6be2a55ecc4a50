// The VM exits while daemon threads spin, allocate and wait, and a hook's halt overrides the status.
// status: 9
public class HaltInHook {
    static volatile Object sink;

    static void startDaemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
    }

    public static void main(String[] args) {
        startDaemon(() -> { while (true) {} });
        startDaemon(() -> { while (true) sink = new int[10]; });
        startDaemon(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Runtime.getRuntime().addShutdownHook(new Thread());
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage()); // expect: Shutdown in progress
            }
            Runtime.getRuntime().halt(9);
        }));
    }
}
