// A compiled loop sees a change that the VM or the library makes to a field which is not volatile.
// compiled: FreshLoads::onSpinWait FreshLoads::switchPoint FreshLoads::callSite FreshLoads::referent
// compiled: FreshLoads::standardInput FreshLoads::isAlive
// flags java: -Xint
import java.io.InputStream;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;
import java.util.function.LongConsumer;

public class FreshLoads {
    static final SwitchPoint POINT = new SwitchPoint();
    static final MethodHandle FIRST = MethodHandles.constant(int.class, 1);
    static final MutableCallSite SITE = new MutableCallSite(FIRST);
    static final InputStream FIRST_INPUT = System.in;
    static final Semaphore GATE = new Semaphore(0);
    static final Thread WAITER = new Thread(GATE::acquireUninterruptibly);
    static final WeakReference<Object> WEAK = new WeakReference<>(GATE);
    static boolean done;

    static void onSpinWait(long rounds) { while (!done && rounds-- > 0) Thread.onSpinWait(); }
    static void switchPoint(long rounds) { while (!POINT.hasBeenInvalidated() && rounds-- > 0) {} }
    static void callSite(long rounds) { while (SITE.getTarget() == FIRST && rounds-- > 0) {} }
    static void referent(long rounds) { while (WEAK.get() != null && rounds-- > 0) {} }
    static void standardInput(long rounds) { while (System.in == FIRST_INPUT && rounds-- > 0) {} }
    static void isAlive(long rounds) { while (WAITER.isAlive() && rounds-- > 0) {} }

    static boolean ends(LongConsumer spin, Runnable change) throws InterruptedException {
        spin.accept(0);
        spin.accept(20_000);
        Thread spinner = new Thread(() -> spin.accept(Long.MAX_VALUE));
        spinner.setDaemon(true);
        spinner.start();
        Thread.sleep(10);
        change.run();
        spinner.join(10_000);
        return !spinner.isAlive();
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(ends(FreshLoads::onSpinWait, () -> done = true)); // expect: true
        System.out.println(ends(FreshLoads::switchPoint, () -> SwitchPoint.invalidateAll(new SwitchPoint[] {POINT})));
        // expect: true
        System.out.println(ends(FreshLoads::callSite, () -> {
            SITE.setTarget(MethodHandles.constant(int.class, 2));
            MutableCallSite.syncAll(new MutableCallSite[] {SITE});
        })); // expect: true
        System.out.println(ends(FreshLoads::referent, WEAK::clear)); // expect: true
        System.out.println(ends(FreshLoads::standardInput, () -> System.setIn(InputStream.nullInputStream())));
        // expect: true
        WAITER.start();
        System.out.println(ends(FreshLoads::isAlive, GATE::release)); // expect: true
    }
}
