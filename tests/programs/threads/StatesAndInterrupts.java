// Thread states while sleeping, waiting, joining, parked and blocked, and interruption of each.
import java.util.concurrent.locks.LockSupport;

public class StatesAndInterrupts {
    interface Body { void run() throws InterruptedException; }
    static final Object LOCK = new Object();

    static Thread reach(String name, Thread.State state, Body body) throws InterruptedException {
        Thread t = new Thread(() -> {
            try { body.run(); System.out.println(name + " returned " + Thread.interrupted()); }
            catch (InterruptedException e) { System.out.println(name + " " + e + " " + Thread.interrupted()); }
        });
        System.out.println(t.getState() + " " + t.isAlive());
        t.start();
        while (t.getState() != state) Thread.sleep(1);
        t.interrupt();
        return t;
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread(), t;
        reach("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(60000)).join();
        // expect: NEW false
        // expect: sleep java.lang.InterruptedException: sleep interrupted false
        reach("wait", Thread.State.WAITING, () -> { synchronized (LOCK) { LOCK.wait(); } }).join();
        // expect: NEW false
        // expect: wait java.lang.InterruptedException false
        reach("join", Thread.State.WAITING, main::join).join();
        // expect: NEW false
        // expect: join java.lang.InterruptedException false
        reach("park", Thread.State.WAITING, () -> { while (!Thread.currentThread().isInterrupted()) LockSupport.park(); }).join();
        // expect: NEW false
        // expect: park returned true
        synchronized (LOCK) {
            t = reach("enter", Thread.State.BLOCKED, () -> { synchronized (LOCK) { System.out.println("entered"); } });
            // expect: NEW false
            System.out.println(t.isInterrupted());
            // expect: true
            // expect: entered
            // expect: enter returned true
        }
        t.join();
        System.out.println(t.getState() + " " + main.getState() + " " + main.getName() + " " + main.getPriority() + " " + main.getThreadGroup().getName());
        // expect: TERMINATED RUNNABLE main 5 main
        try { t.start(); } catch (IllegalThreadStateException e) { System.out.println(e.getClass()); }
        // expect: class java.lang.IllegalThreadStateException
        LockSupport.unpark(main);
        LockSupport.park();
        System.out.println("permit used"); // expect: permit used
    }
}
