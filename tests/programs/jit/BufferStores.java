// A store through a ByteBuffer or a VarHandle is seen by the next load of the same array, in compiled code too.
// compiled: BufferStores::throughBuffer BufferStores::throughView
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

public class BufferStores {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    static int throughBuffer(ByteBuffer buffer, byte[] bytes) {
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            buffer.putInt(0, i);
            sum += bytes[3];
        }
        return sum;
    }

    static int throughView(byte[] bytes, int value) {
        bytes[1] = 5;
        INTS.set(bytes, 0, value << 8);
        return bytes[1];
    }

    public static void main(String[] args) {
        byte[] bytes = new byte[4];
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        long buffered = 0, viewed = 0;
        for (int i = 0; i < 5000; i++) {
            buffered += throughBuffer(buffer, bytes);
            viewed += throughView(bytes, 9);
        }
        System.out.println(buffered + " " + viewed); // expect: 225000 45000
    }
}
