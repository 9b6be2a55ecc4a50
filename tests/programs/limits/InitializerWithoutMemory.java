// The VM has no native memory to note why an initializer failed. The class must still count as failed.
// skip java: HotSpot does not survive a failed malloc
// skip sanitized: ASan's operator new ends the process when it fails
// flags: -Xmx400m
public class InitializerWithoutMemory {
    static final String MESSAGE = "x".repeat(80 << 20); // More than a malloc arena has in reserve.

    static native void allowLargeMappings(boolean allowed);

    static class Failing {
        static {
            if (MESSAGE != null) {
                Error error = new Error(MESSAGE);
                allowLargeMappings(false);
                throw error;
            }
        }
    }

    static void use() {
        try {
            new Failing();
            System.out.println("no error");
        } catch (Error e) {
            allowLargeMappings(true);
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) {
        System.loadLibrary("InitializerWithoutMemory");
        use(); // expect: java.lang.Error
        use(); // expect: java.lang.NoClassDefFoundError
    }
}
