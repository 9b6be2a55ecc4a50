// Asking about a lock, and deoptimizing a frame, take no longer when the thread holds 300,000 other locks.
// If either looked at them all, this would take minutes.
// skip java: it is a test of cortado's lock stack
// skip gc-stress: each collection walks the whole stack
// skip deopt: so does each safepoint
public class ManyHeldLocks {
    static int dive(int depth, Object outermost, Object free) {
        if (depth == 0) return 0;
        synchronized (new Object()) {
            return dive(depth - 1, outermost, free) + (Thread.holdsLock(outermost) && !Thread.holdsLock(free) ? 1 : 0);
        }
    }

    public static void main(String[] args) {
        new Thread(null, () -> {
            synchronized (args) {
                System.out.println(dive(300_000, args, new Object())); // expect: 300000
            }
        }, "deep", 400 << 20).start();
    }
}
