// An uncaught exception ends main with status 1, but only after other threads and hooks have run.
// status: 1
// stderr: Exception in thread "main" UncaughtInMain$Overdrawn: short by 25
public class UncaughtInMain {
    static class Overdrawn extends Exception {
        Overdrawn(long by) { super("short by " + by); }
    }

    static void withdraw(long balance, long amount) throws Overdrawn {
        if (amount > balance) throw new Overdrawn(amount - balance);
        System.out.println("left " + (balance - amount));
        // expect: left 70
        // expect: finally
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try { main.join(); } catch (InterruptedException e) { return; }
            System.out.println("main is " + main.getState());
            // expect: main is TERMINATED
            // expect: hook
        }).start();
        try { withdraw(100, 30); withdraw(70, 95); } finally { System.out.println("finally"); }
    }
}
