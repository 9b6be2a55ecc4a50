// JNI calls that run Java code work while an exception is pending. It stays, unless they throw another.
// The specification forbids such calls, but HotSpot allows them, and libraries make them.
public class JniPending {
    static class Late {
        static {
            System.out.println("initialized");
        }
    }

    static native void goOnAfterFailure(int way);

    static void recover() {
        try {
            Integer.parseInt("x");
        } catch (NumberFormatException e) {
            System.gc();
            System.out.println("recovered");
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("JniPending");
        for (int way = 0; way < 4; way++) {
            try {
                goOnAfterFailure(way);
            } catch (LinkageError | IllegalStateException e) {
                System.out.println(e.getClass().getSimpleName());
            }
        }
        // expect: IllegalStateException
        // expect: initialized
        // expect: NoSuchFieldError
        // expect: NoClassDefFoundError
        // expect: recovered
        // expect: NoSuchFieldError
    }
}
