// A thread's count of allocated bytes is exact, whichever way an object is allocated.
// flags: -Xmx64m
// flags generational: -XX:+UseSerialGC -Xmn1m
// flags java: -Xint
// skip none: it allocates more than its heap holds
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

public class ExactBytes {
    static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    static Object sink;

    // The first run loads and links, which allocates.
    static long bytesOf(Runnable action) {
        long bytes = 0;
        for (int run = 0; run < 2; run++) {
            long before = BEAN.getCurrentThreadAllocatedBytes();
            action.run();
            bytes = BEAN.getCurrentThreadAllocatedBytes() - before;
        }
        return bytes;
    }

    // A long[] has a header of 16 bytes.
    static void arrays(int count, int length) {
        for (int i = 0; i < count; i++) {
            sink = new long[length];
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(bytesOf(() -> {})); // expect: 0
        System.out.println(bytesOf(System::gc)); // expect: 0
        System.out.println(bytesOf(() -> arrays(1, 3))); // expect: 40
        // Through many TLABs and collections, past the TLAB, and in the old generation.
        System.out.println(bytesOf(() -> arrays(100_000, 3))); // expect: 4000000
        System.out.println(bytesOf(() -> arrays(100, 12_498))); // expect: 10000000
        System.out.println(bytesOf(() -> arrays(10, 249_998))); // expect: 20000000
    }
}
