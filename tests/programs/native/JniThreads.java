// Threads that C attaches, monitors that C holds, and collections while a thread sits in C.
public class JniThreads {
    static final Object LOCK = new Object();
    static Thread attached;

    static native String runOnNativeThread(boolean asDaemon);
    static native void enter(Object lock);
    static native void exit(Object lock);
    static native Object waitInC(Object held);
    static native boolean isWaitingInC();
    static native void release();

    static void visit() {
        attached = Thread.currentThread();
        System.gc();
        System.out.println(attached.getName() + " " + attached.isDaemon() + " " + attached.getThreadGroup().getName()
                + " " + attached.getState() + " " + new Throwable().getStackTrace().length);
        // expect: visitor false main RUNNABLE 1
    }

    static void monitorOutlivesTheCall() throws InterruptedException {
        enter(LOCK);
        Thread contender = new Thread(() -> {
            synchronized (LOCK) {
                System.out.println("contender entered");
            }
        });
        contender.start();
        while (contender.getState() != Thread.State.BLOCKED) {
            Thread.sleep(1);
        }
        System.out.println("held: " + Thread.holdsLock(LOCK));
        exit(LOCK);
        contender.join();
    }

    static void collectWhileInC() throws InterruptedException {
        Thread sitter = new Thread(() -> System.out.println(waitInC(new StringBuilder("held only by C"))));
        sitter.start();
        while (!isWaitingInC()) {
            Thread.sleep(1);
        }
        System.gc();
        System.out.println(sitter.getState() + " in " + sitter.getStackTrace()[0].getMethodName());
        release();
        sitter.join();
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniThreads");
        System.out.println(runOnNativeThread(false));
        // expect: before -2, attach 0, detach 0, after -2
        // expect: visitor true main RUNNABLE 1
        System.out.println(runOnNativeThread(true)); // expect: before -2, attach 0, detach 0, after -2
        attached.join();
        System.out.println(attached.getState()); // expect: TERMINATED
        monitorOutlivesTheCall();
        // expect: held: true
        // expect: contender entered
        collectWhileInC();
        // expect: RUNNABLE in waitInC
        // expect: held only by C
    }
}
