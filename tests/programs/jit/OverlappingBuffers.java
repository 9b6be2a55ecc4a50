// Vector loops that reach the same memory in two ways, at every small distance, give what the plain loop gives.
// flags: -Xbatch -XX:CompileThreshold=100
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.function.IntConsumer;

public class OverlappingBuffers {
    static final int ROUNDS = 200, MIDDLE = 160;
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    static void viewToArray(byte[] bytes, int start) {
        for (int i = 0; i < ROUNDS; i++) bytes[start + i] = (byte) ((int) INTS.get(bytes, MIDDLE + 4 * i) >> 8);
    }

    static void viewToView(byte[] bytes, int start) {
        for (int i = 0; i < ROUNDS; i++) INTS.set(bytes, start + 4 * i, (int) INTS.get(bytes, MIDDLE + 4 * i) * 3);
    }

    static void arrayToView(byte[] bytes, int start) {
        for (int i = 0; i < ROUNDS; i++) INTS.set(bytes, start + 4 * i, bytes[2 * MIDDLE + i] * 1001);
    }

    static void intsToBytes(IntBuffer from, ByteBuffer to, int start) {
        for (int i = 0; i < ROUNDS; i++) to.putInt(start + 4 * i, from.get(MIDDLE / 4 + i) + 1);
    }

    // The load between the two stores may see the first.
    static void pairs(byte[] bytes, int start) {
        for (int i = 0; i < ROUNDS; i++) {
            bytes[MIDDLE + 2 * i] += 3;
            bytes[MIDDLE + 2 * i + 1] = (byte) (bytes[start + 2 * i] * 5);
        }
    }

    static int hashAfter(ByteBuffer memory, IntConsumer loop) {
        int hash = 0;
        for (int start = 0; start < 2 * MIDDLE; start++) {
            for (int i = 0; i < memory.capacity(); i++) memory.put(i, (byte) (i * i >> 3));
            loop.accept(start);
            hash = 31 * hash + memory.hashCode();
        }
        return hash;
    }

    public static void main(String[] args) {
        ByteBuffer heap = ByteBuffer.allocate(1200);
        byte[] bytes = heap.array();
        ByteBuffer direct = ByteBuffer.allocateDirect(1200).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer ints = direct.asIntBuffer();
        System.out.println(hashAfter(heap, start -> viewToArray(bytes, start))); // expect: 946216177
        System.out.println(hashAfter(heap, start -> viewToView(bytes, start))); // expect: 871171754
        System.out.println(hashAfter(heap, start -> arrayToView(bytes, start))); // expect: 508978927
        System.out.println(hashAfter(direct, start -> intsToBytes(ints, direct, start))); // expect: -548877604
        System.out.println(hashAfter(heap, start -> pairs(bytes, start))); // expect: 1277367405
    }
}
