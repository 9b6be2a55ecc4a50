// JNI's MonitorExit may not unlock what `synchronized` has locked.
// skip java: HotSpot does not check it
public class JniForeignLock {
    static native void exit(Object lock);

    public static void main(String[] args) {
        System.loadLibrary("JniForeignLock");
        synchronized (args) {
            try {
                exit(args);
            } catch (IllegalMonitorStateException e) {
                System.out.println(e.getMessage()); // expect: MonitorExit cannot unlock what `synchronized` has locked
            }
            System.out.println(Thread.holdsLock(args)); // expect: true
        }
        System.out.println(Thread.holdsLock(args)); // expect: false
    }
}
