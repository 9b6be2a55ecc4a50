// NewDirectByteBuffer refuses a capacity that no int can hold.
// jdk: 21 25 (17 keeps the low 32 bits)
public class JniBigBuffer {
    static native java.nio.ByteBuffer wrap(long capacity);

    public static void main(String[] args) {
        System.loadLibrary("JniBigBuffer");
        for (long capacity : new long[] {8, (1L << 32) + 5, -1, 5 - (1L << 32)}) {
            try {
                System.out.println(wrap(capacity).capacity());
            } catch (IllegalArgumentException e) {
                System.out.println("refused");
            }
        }
        // expect: 8
        // expect: refused
        // expect: refused
        // expect: refused
    }
}
