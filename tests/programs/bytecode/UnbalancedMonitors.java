// Methods (in UnbalancedMonitors.j) whose monitorenter and monitorexit do not pair up as javac's do.
import java.util.function.Consumer;

public class UnbalancedMonitors {
    static void attempt(Object lock, Consumer<Object> action) {
        String outcome = "returned";
        try {
            action.accept(lock);
        } catch (RuntimeException e) {
            outcome = e.getClass().getSimpleName();
        }
        System.out.println(outcome + ", held: " + Thread.holdsLock(lock));
    }

    public static void main(String[] args) {
        attempt(new Object(), Locking::exitWithoutEnter); // expect: IllegalMonitorStateException, held: false
        attempt(new Object(), Locking::returnWhileHolding); // expect: IllegalMonitorStateException, held: false
        attempt(new Object(), Locking::throwWhileHolding); // expect: IllegalMonitorStateException, held: false
        attempt(new Object(), Locking::enterTwiceExitOnce); // expect: IllegalMonitorStateException, held: false
        attempt(Locking.class, Locking::releaseOwnMonitor); // expect: IllegalMonitorStateException, held: false
        attempt(new Object(), lock -> Locking.handOverHand(lock, new Object())); // expect: returned, held: false
        attempt(new Object(), lock -> Locking.enterRepeatedly(lock, 40)); // expect: returned, held: false
        attempt(new Object(), lock -> Locking.exitWithoutEnter(null)); // expect: NullPointerException, held: false
    }
}
