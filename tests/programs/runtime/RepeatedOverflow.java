// StackOverflowError through each way of making a call, caught again and again, also on a small stack.
// flags: -Xss512k
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

public class RepeatedOverflow {
    interface Action { void run() throws Throwable; }

    static Method reflective;
    static MethodHandle handle;
    static int entered;
    static int left;

    static long plain(long a, double b) { return plain(a + 1, b) + 1; }
    static void viaReflection() throws Exception { reflective.invoke(null); }
    static void viaHandle() throws Throwable { handle.invokeExact(); }
    static synchronized void locked() { locked(); }

    static void counted() {
        entered++;
        try {
            counted();
        } finally {
            left++;
        }
    }

    static class Node { final Node next = new Node(); }
    static class Bottomless { static long value = plain(0, 0); }

    static void overflow(String how, Action action) {
        try {
            action.run();
        } catch (Throwable e) {
            Throwable root = e;
            while (!(root instanceof LinkageError) && root.getCause() != null) {
                root = root.getCause();
            }
            System.out.println(how + ": " + root.getClass().getSimpleName());
        }
    }

    static int traceLength() {
        try {
            return (int) plain(0, 0);
        } catch (StackOverflowError e) {
            return e.getStackTrace().length;
        }
    }

    public static void main(String[] args) throws Throwable {
        reflective = RepeatedOverflow.class.getDeclaredMethod("viaReflection");
        handle = MethodHandles.lookup().unreflect(RepeatedOverflow.class.getDeclaredMethod("viaHandle"));
        new java.lang.reflect.InvocationTargetException(null); // Loaded now, while there is stack to do it.

        overflow("constructor", Node::new); // expect: constructor: StackOverflowError
        overflow("reflection", RepeatedOverflow::viaReflection); // expect: reflection: StackOverflowError
        overflow("method handle", RepeatedOverflow::viaHandle); // expect: method handle: StackOverflowError
        overflow("initializer", () -> Bottomless.value++); // expect: initializer: StackOverflowError
        overflow("initializer again", () -> Bottomless.value++); // expect: initializer again: NoClassDefFoundError
        overflow("synchronized", RepeatedOverflow::locked); // expect: synchronized: StackOverflowError
        System.out.println(Thread.holdsLock(RepeatedOverflow.class)); // expect: false
        overflow("finally", RepeatedOverflow::counted); // expect: finally: StackOverflowError
        System.out.println(entered == left && entered > 1000); // expect: true
        System.out.println(traceLength()); // expect: 1024

        Thread small = new Thread(null, () -> overflow("small stack", () -> plain(0, 0)), "small", 1);
        // expect: small stack: StackOverflowError
        small.start();
        small.join();
    }
}
