// Where an uncaught exception goes: the thread's handler, its group, the default handler, or stderr.
// stderr: Exception in thread "unhandled" java.lang.IllegalStateException: unhandled
// stderr: thrown from the UncaughtExceptionHandler in thread "careless"
public class UncaughtHandlers {
    static void runFailing(ThreadGroup group, String name, Thread.UncaughtExceptionHandler handler) throws InterruptedException {
        Thread thread = new Thread(group, () -> { throw new IllegalStateException(name); }, name);
        thread.setUncaughtExceptionHandler(handler);
        thread.start();
        thread.join();
    }

    static void report(String who, Thread thread, Throwable e) {
        System.out.println(who + " got " + e.getMessage() + ", alive: " + thread.isAlive());
        // expect: own handler got first, alive: true
    }

    public static void main(String[] args) throws Exception {
        ThreadGroup group = new ThreadGroup("workers") {
            @Override
            public void uncaughtException(Thread thread, Throwable e) { report("group", thread, e); }
            // expect: group got second, alive: true
        };
        runFailing(group, "first", (thread, e) -> report("own handler", thread, e));
        runFailing(group, "second", null);
        System.out.println(group.activeCount() + " " + group.getParent().getParent().getName()); // expect: 0 system
        runFailing(null, "unhandled", null);
        runFailing(null, "careless", (thread, e) -> { throw new ArithmeticException(); });
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> report("default handler", thread, e));
        // expect: default handler got third, alive: true
        runFailing(null, "third", null);
    }
}
