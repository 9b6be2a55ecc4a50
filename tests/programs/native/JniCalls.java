// Calls across JNI in both directions, with more mixed arguments than fit in registers, and how natives are bound.
public class JniCalls {
    interface Named { default String name() { return "default"; } }

    static class Animal implements Named {
        final long legs;
        Animal(long legs) { this.legs = legs; }
        String sound() { return "..."; }
        native synchronized boolean holdsOwnLock();
    }

    static class Dog extends Animal {
        Dog(long legs) { super(legs); }
        @Override String sound() { return "woof on " + legs; }
    }

    static native String mixed(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text,
            float f2, double d2, float f3, double d3, float f4, double d4, float f5, byte b2, double d5, long j2);
    static native String callBack(int style);
    static native String callForEachResultType();
    static native String dispatch();
    static native int countDown(int n);
    static native byte toByte(int n);
    static native char toChar(int n);
    static native short toShort(int n);
    static native float half(float f);
    static native int overloaded(int[] numbers);
    static native int overloaded(String text, long n);
    static native int snake_café();
    static native int registered(int n);
    static native void rebind();
    static native Object viaReflection(java.lang.reflect.Method method);

    static String receive(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {
        return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + text;
    }

    static boolean aBoolean() { return true; }
    static byte aByte() { return -1; }
    static char aChar() { return 0xffff; }
    static short aShort() { return -2; }
    static long aLong() { return 1L << 40; }
    static float aFloat() { return 1.5f; }
    static double aDouble() { return -0.25; }

    static int step(int n) {
        if (n == 0) {
            System.gc();
            return 0;
        }
        return 1 + countDown(n - 1);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniCalls");
        System.out.println(mixed(true, (byte) -1, '\uffff', (short) -2, -3, 1L << 40, 0.5f, 1.5, "text",
                2.5f, 3.5, 4.5f, 5.5, 6.5f, 7.5, 8.5f, (byte) -9, 9.5, -1L << 50));
        // expect: 1 -1 65535 -2 -3 1099511627776 0.5 1.5 4 2.5 3.5 4.5 5.5 6.5 7.5 8.5 -9 9.5 -1125899906842624
        for (int style = 0; style < 3; style++) {
            System.out.println(callBack(style));
            // expect: true -1 65535 -2 -3 1099511627776 0.5 1.5 varargs
            // expect: true -1 65535 -2 -3 1099511627776 0.5 1.5 va_list
            // expect: true -1 65535 -2 -3 1099511627776 0.5 1.5 array
        }
        System.out.println(callForEachResultType()); // expect: 1 -1 65535 -2 1099511627776 1.5 -0.25
        System.out.println(dispatch()); // expect: [woof on 4, ..., default, woof on 0, woof on 3]
        System.out.println(countDown(30)); // expect: 30
        System.out.println(toByte(0x1ff) + " " + (int) toChar(-1) + " " + toShort(0x18000) + " " + half(3));
        // expect: -1 65535 -32768 1.5
        System.out.println(overloaded(new int[3]) + " " + overloaded("four", 10) + " " + snake_café());
        // expect: 3 14 233
        System.out.println(new Dog(4).holdsOwnLock()); // expect: true
        System.out.println(viaReflection(JniCalls.class.getDeclaredMethod("aLong")));
        // expect: static long JniCalls.aLong()
        System.out.println(registered(21)); // expect: 42
        rebind();
        System.out.println(registered(21)); // expect: -21
    }
}
