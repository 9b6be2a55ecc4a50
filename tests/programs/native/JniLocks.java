// A lock from JNI's MonitorEnter lasts until MonitorExit, and need not nest with `synchronized`, in either tier.
// flags: -Xbatch
import cortado.VM;

public class JniLocks {
    static final RuntimeException FAILURE = new RuntimeException();

    static native void enter(Object lock);
    static native void exit(Object lock);
    synchronized native void enterInNativeMethod(Object lock);

    synchronized void enterInMethod(Object lock) {
        enter(lock);
    }

    synchronized void enterAndThrow(Object lock) {
        enter(lock);
        throw FAILURE;
    }

    void enterInBlock(Object lock) {
        synchronized (this) {
            enter(lock);
        }
    }

    void exitInBlock(Object lock) {
        synchronized (this) {
            exit(lock);
            require(Thread.holdsLock(this));
        }
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }

    void requireOnlyThenExit(Object lock) {
        require(Thread.holdsLock(lock) && Thread.holdsLock(this) == (lock == this));
        exit(lock);
        require(!Thread.holdsLock(lock));
    }

    void everyWay(Object lock) {
        enterInNativeMethod(lock);
        requireOnlyThenExit(lock);
        enterInMethod(lock);
        requireOnlyThenExit(lock);
        enterInBlock(lock);
        requireOnlyThenExit(lock);
        try {
            enterAndThrow(lock);
        } catch (RuntimeException e) {
            require(e == FAILURE);
        }
        requireOnlyThenExit(lock);
        enter(lock);
        enterInBlock(lock);
        exitInBlock(lock);
        exitInBlock(lock);
        require(!Thread.holdsLock(lock) && !Thread.holdsLock(this));
    }

    public static void main(String[] args) throws InterruptedException {
        System.loadLibrary("JniLocks");
        JniLocks self = new JniLocks();
        Object other = new Object();
        for (int round = 0; round < 20; round++) {
            self.everyWay(self);
            self.everyWay(other);
            if (round == 10) {
                for (String method : new String[] {"enterInMethod", "enterAndThrow", "enterInBlock", "exitInBlock"}) {
                    require(VM.compile(JniLocks.class, method) || VM.state(JniLocks.class, method).equals("unknown"));
                }
            }
        }

        // Another thread can tell whether the objects themselves were unlocked.
        Thread successor = new Thread(() -> {
            synchronized (self) {
                synchronized (other) {
                    System.out.println("both are free"); // expect: both are free
                }
            }
        });
        successor.start();
        successor.join();
    }
}
