// Compiled code has its own way into a native method. Its arguments, frame and exceptions are as from the interpreter.
// flags: -Xbatch -XX:CompileThreshold=50
public class JniFromCompiled {
    static native double mix(int a, float b, long c, double d, byte e, String f);

    static native boolean areLocal(Object argument);

    // Calls `inside`, and then gives back one of its references.
    native Object choose(int which, Object first, Object second);

    static native int fail(int code);

    static native int version();

    static native void rebind(boolean isRegistered);

    static int round;
    static String callers;

    void inside() {
        if (round % 100 > 2) return;
        System.gc();
        StackTraceElement[] stack = new Throwable().getStackTrace();
        callers = stack[1].getMethodName() + " " + stack[1].isNativeMethod() + " " + stack[2].getMethodName();
    }

    static boolean passesValues(int i) {
        return mix(-i, 0.5f, 1L << 40, 0.25, (byte) -3, i % 2 == 0 ? null : "four") == -i + 0.75 + (1L << 40) - 3 + i % 2 * 4;
    }

    static boolean keepsObjects(int i) {
        Object[] objects = {new JniFromCompiled(), new int[i], i % 2 == 0 ? null : "s" + i};
        return ((JniFromCompiled) objects[0]).choose(i % 3, objects[1], objects[2]) == objects[i % 3] && areLocal(objects);
    }

    static boolean catches(int i) {
        try {
            return fail(i % 7) == 0 && i % 7 == 0;
        } catch (IllegalStateException e) {
            return i % 7 != 0 && e.getStackTrace()[0].getMethodName().equals("fail");
        }
    }

    static int askVersion() {
        return version();
    }

    static int recurse() {
        return version() + recurse();
    }

    public static void main(String[] args) {
        System.loadLibrary("JniFromCompiled");
        int right = 0;
        for (round = 0; round < 403; round++) {
            if (passesValues(round) && keepsObjects(round) && catches(round) && askVersion() == 1) right++;
        }
        System.out.println(right); // expect: 403
        System.out.println(callers); // expect: choose true keepsObjects
        rebind(true);
        System.out.println(askVersion()); // expect: 2
        rebind(false);
        System.out.println(askVersion()); // expect: 1
        try {
            recurse();
        } catch (StackOverflowError e) {
            System.out.println("overflow"); // expect: overflow
        }
    }
}
