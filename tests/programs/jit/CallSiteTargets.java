// Compiled code has a constant call site's target built in, and must notice each new one at once.
// compiled: CallSiteTargets::call
import java.lang.invoke.*;

public class CallSiteTargets {
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 0));
    static final MethodHandle CALL = SITE.dynamicInvoker();

    static int call() throws Throwable {
        return (int) CALL.invokeExact();
    }

    public static void main(String[] args) throws Throwable {
        // The loop is compiled while it runs, so its own frame has the old target too.
        long sum = 0;
        for (int i = 1; i <= 100_000; i++) {
            sum += call();
            if (i % 10_000 == 0) SITE.setTarget(MethodHandles.constant(int.class, i / 10_000));
        }
        System.out.println(sum); // expect: 450000

        Thread waiter = new Thread(() -> {
            try {
                while (call() != -1) {}
            } catch (Throwable unexpected) {
                throw new AssertionError(unexpected);
            }
        });
        waiter.start();
        for (int i = 0; i < 50_000; i++) call();
        SITE.setTarget(MethodHandles.constant(int.class, -1));
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
        waiter.join();
        System.out.println(call()); // expect: -1
    }
}
