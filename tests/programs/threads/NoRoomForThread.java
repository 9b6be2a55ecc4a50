// A thread that cannot be started is an OutOfMemoryError, and leaves no trace.
// skip java: it prints warnings with a time in them on stdout
public class NoRoomForThread {
    public static void main(String[] args) {
        Thread huge = new Thread(null, () -> {}, "huge", Long.MAX_VALUE);
        try {
            huge.start();
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
            // expect: unable to create native thread: possibly out of memory or process/resource limits reached
        }
        System.out.println(huge.isAlive() + " " + Thread.activeCount()); // expect: false 1
    }
}
