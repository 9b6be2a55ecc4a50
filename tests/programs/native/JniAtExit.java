// A library's atexit handlers and destructors run after the shutdown hooks, once daemon threads have stopped.
// status: 3
public class JniAtExit {
    static native void register();
    static native int count();

    public static void main(String[] args) throws InterruptedException {
        System.loadLibrary("JniAtExit");
        register();
        Thread daemon = new Thread(() -> {
            while (true) {
                count();
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        Thread.sleep(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.exit(3);
        // expect: hook
        // expect: atexit handler, daemon stopped
        // expect: destructor
    }
}
