// Fields, arrays, strings, references and direct buffers, used from C.
// skip none: it needs a collection
import java.nio.ByteBuffer;
import java.util.Arrays;

public class JniData {
    static long total = 1L << 40;
    static String title = "static";
    boolean z;
    byte b = 127;
    char c = 'a';
    short s = -2;
    int i = 3;
    long j = -1L << 40;
    float f = 0.5f;
    double d = 1.5;
    String text = "instance";

    native void incrementFields();
    static native void releaseInEachMode(int[] numbers);
    static native void scaleCritically(double[] from, double[] to);
    static native long[] middle(long[] numbers);
    static native String[] filledArray(String filler, String last);
    static native String utfBytes(String text);
    static native String reversed(String text);
    static native String fromModifiedUtf8();
    static native void keep(Object strongly, Object weakly);
    static native Object kept(boolean strongly);
    static native void dropStrong();
    static native String manyLocals(int count);
    static native ByteBuffer wrapStaticBytes();
    static native long sumBuffer(ByteBuffer buffer);

    static void references() {
        Object alsoHeldHere = new StringBuilder("weak");
        keep(new StringBuilder("strong"), alsoHeldHere);
        System.gc();
        System.out.println(kept(true) + " " + (kept(false) == alsoHeldHere));
        keep(null, kept(true));
        dropStrong();
        System.gc();
        System.out.println(kept(false));
        System.out.println(manyLocals(3000));
    }

    public static void main(String[] args) {
        System.loadLibrary("JniData");
        JniData o = new JniData();
        o.incrementFields();
        System.out.println(Arrays.asList(o.z, o.b, o.c, o.s, o.i, o.j, o.f, o.d, o.text, total, title));
        // expect: [true, -128, b, -1, 4, -1099511627775, 1.5, 2.5, static, 1099511627777, instance]

        int[] numbers = new int[3];
        releaseInEachMode(numbers);
        double[] scaled = new double[2];
        scaleCritically(new double[] {1.5, -2}, scaled);
        System.out.println(Arrays.toString(numbers) + " " + Arrays.toString(scaled)); // expect: [1, 0, 3] [15.0, -20.0]
        System.out.println(Arrays.toString(middle(new long[] {1, 1L << 40, 3, 4}))); // expect: [0, 1099511627776, 3]
        System.out.println(Arrays.toString(filledArray("x", "y"))); // expect: [y, x, y]

        System.out.println(utfBytes("aé\0") + "| " + utfBytes("€😀"));
        // expect: 5: 61 c3 a9 c0 80 | 9: e2 82 ac ed a0 bd ed b8 80
        System.out.println(reversed("café") + " " + reversed("αβγ") + " " + reversed("").isEmpty());
        // expect: éfac γβα true
        System.out.println(fromModifiedUtf8().equals("é\0😀")); // expect: true
        references();
        // expect: strong true
        // expect: null
        // expect: irs, same 1, cleared 1, kinds 1 2

        ByteBuffer wrapped = wrapStaticBytes();
        System.out.println(wrapped.isDirect() + " " + wrapped.capacity() + " " + wrapped.get(2)); // expect: true 3 30
        System.out.println(sumBuffer(ByteBuffer.allocateDirect(4).put(new byte[] {1, 2, 3, 4}).position(1).slice()));
        // expect: 9
        System.out.println(sumBuffer(ByteBuffer.allocate(4))); // expect: -1
    }
}
