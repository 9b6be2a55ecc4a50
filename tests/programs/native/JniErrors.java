// Exceptions that C throws, catches and causes.
// stderr: java.lang.ArithmeticException: from Java
public class JniErrors {
    static final int MISTAKES = 10;

    static native void throwNew(String message);
    static native Throwable catchFrom(Runnable action);
    static native synchronized long passOn(Runnable action);
    static native void describe(Runnable action);
    static native void makeMistake(int which);

    static void fail() { throw new ArithmeticException("from Java"); }

    public static void main(String[] args) {
        System.loadLibrary("JniErrors");
        try {
            throwNew("naïve");
        } catch (IllegalStateException e) {
            System.out.println(e + " at " + e.getStackTrace()[0]);
            // expect: java.lang.IllegalStateException: naïve at JniErrors.throwNew(Native Method)
        }
        System.out.println(catchFrom(JniErrors::fail) + ", " + catchFrom(() -> {}));
        // expect: java.lang.ArithmeticException: from Java, null
        try {
            passOn(JniErrors::fail);
        } catch (ArithmeticException e) {
            System.out.println(e.getStackTrace()[1] + ", still locked: " + Thread.holdsLock(JniErrors.class));
            // expect: JniErrors.passOn(Native Method), still locked: false
        }
        describe(JniErrors::fail);
        for (int which = 0; which < MISTAKES; which++) {
            try {
                makeMistake(which);
                System.out.println("nothing thrown");
            } catch (Throwable e) {
                System.out.println(e.getClass().getSimpleName());
                // expect: NoClassDefFoundError
                // expect: NoSuchMethodError
                // expect: NoSuchFieldError
                // expect: ArrayIndexOutOfBoundsException
                // expect: StringIndexOutOfBoundsException
                // expect: ArrayStoreException
                // expect: ArrayIndexOutOfBoundsException
                // expect: InstantiationException
                // expect: IllegalMonitorStateException
                // expect: NoSuchMethodError
            }
        }
    }
}
