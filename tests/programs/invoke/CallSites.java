// Call sites whose targets change, also while a hot loop is using them.
import static java.lang.invoke.MethodHandles.constant;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VolatileCallSite;
import java.lang.invoke.WrongMethodTypeException;

public class CallSites {
    static final MutableCallSite STEP = new MutableCallSite(constant(int.class, 1));
    static final MethodHandle STEP_INVOKER = STEP.dynamicInvoker();

    static long sumWithChange(int rounds) throws Throwable {
        long sum = 0;
        for (int i = 0; i < rounds; i++) {
            if (i == rounds - 10) {
                STEP.setTarget(constant(int.class, 1_000_000));
            }
            sum += (int) STEP_INVOKER.invokeExact();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(sumWithChange(30_000)); // expect: 10029990
        try {
            STEP.setTarget(constant(long.class, 1L));
        } catch (WrongMethodTypeException e) {
            System.out.println(e.getMessage()); // expect: MethodHandle()long should be of type ()int
        }
        try {
            new MutableCallSite(MethodType.methodType(void.class)).dynamicInvoker().invokeExact();
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage()); // expect: uninitialized call site
        }

        VolatileCallSite done = new VolatileCallSite(constant(boolean.class, false));
        MethodHandle isDone = done.dynamicInvoker();
        new Thread(() -> done.setTarget(constant(boolean.class, true))).start();
        while (!(boolean) isDone.invokeExact()) {
            Thread.onSpinWait();
        }
        System.out.println("saw the other thread's target"); // expect: saw the other thread's target

        SwitchPoint assumption = new SwitchPoint();
        MethodHandle guarded = assumption.guardWithTest(constant(String.class, "fast"), constant(String.class, "slow"));
        System.out.println((String) guarded.invokeExact()); // expect: fast
        SwitchPoint.invalidateAll(new SwitchPoint[] {assumption});
        System.out.println((String) guarded.invokeExact()); // expect: slow
    }
}
