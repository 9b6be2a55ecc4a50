// Compiles three methods, gives each up, and sweeps the code cache ten times.
// For each method there are two arguments: the sweep before which it is made not entrant, and the
// sweep before which its thread returns from it. With 0 there is no such thread.
import cortado.VM;

public class Retirement extends Thread {
    static final int SWEEPS = 10;

    final String method;
    final int invalidatedBefore;
    final int returnsBefore;
    boolean mayReturn = true;

    Retirement(String thread, String method, String invalidatedBefore, String returnsBefore) {
        super(thread);
        this.method = method;
        this.invalidatedBefore = Integer.parseInt(invalidatedBefore);
        this.returnsBefore = Integer.parseInt(returnsBefore);
    }

    void red() {
        linger();
    }

    void green() {
        linger();
    }

    void blue() {
        linger();
    }

    synchronized void linger() {
        try {
            while (!mayReturn) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void run() {
        switch (method) {
            case "red" -> red();
            case "green" -> green();
            default -> blue();
        }
    }

    /** Leaves this thread waiting, with a compiled frame of its method on its stack. */
    void enter() throws InterruptedException {
        mayReturn = false;
        start();
        Thread.sleep(1);
    }

    synchronized void leave() throws InterruptedException {
        mayReturn = true;
        notifyAll();
        join();
    }

    public static void main(String[] args) throws InterruptedException {
        Retirement[] plans = {
            new Retirement("t1", "red", args[0], args[1]),
            new Retirement("t2", "green", args[2], args[3]),
            new Retirement("t3", "blue", args[4], args[5]),
        };
        for (Retirement plan : plans) {
            plan.run();
            VM.compile(Retirement.class, plan.method);
        }

        VM.markStart();
        for (Retirement plan : plans) {
            if (plan.returnsBefore > 0) {
                plan.enter();
            }
        }
        for (int sweep = 1; sweep <= SWEEPS; sweep++) {
            for (Retirement plan : plans) {
                if (sweep == plan.invalidatedBefore) {
                    VM.invalidate(Retirement.class, plan.method);
                }
                if (sweep == plan.returnsBefore) {
                    plan.leave();
                }
            }
            VM.sweep();
            swept(sweep);
        }
    }

    /** A place for a breakpoint. */
    static void swept(int sweep) {}
}
