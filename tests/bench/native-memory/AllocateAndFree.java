// Prints the nanoseconds that one Unsafe.allocateMemory and its freeMemory take, in the best of several rounds.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class AllocateAndFree {
    static final int ROUNDS = 15;
    static final int BATCHES = 2000;
    static final long[] blocks = new long[100];

    static void batch(Unsafe unsafe) {
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = unsafe.allocateMemory(16 + 8 * i);
        }
        for (long block : blocks) {
            unsafe.freeMemory(block);
        }
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < BATCHES; i++) {
                batch(unsafe);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println((double) best / BATCHES / blocks.length);
    }
}
