// Direct ByteBuffers across collections, and bounds on getThreadAllocatedBytes.
import java.lang.management.ManagementFactory;
import java.nio.*;

public class BuffersAndAccounting {
    static Object sink;

    public static void main(String[] args) {
        ByteBuffer b = ByteBuffer.allocateDirect(4096);
        b.put((byte) 1).putLong(0x0102030405060708L).putDouble(-0.1).order(ByteOrder.LITTLE_ENDIAN).putInt(0xCAFEBABE).put("tail".getBytes()).flip();
        var mx = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long id = Thread.currentThread().getId(), before = mx.getThreadAllocatedBytes(id);
        for (int i = 0; i < 50000; i++) sink = new byte[1000];
        System.gc();
        long used = mx.getThreadAllocatedBytes(id) - before;
        System.out.println((used >= 50_000_000) + " " + (used < 60_000_000)); // expect: true true
        before = mx.getThreadAllocatedBytes(id);
        long sum = 0;
        for (int i = 0; i < 200000; i++) sum += i * (long) i;
        System.out.println(sum + " " + (mx.getThreadAllocatedBytes(id) - before < 100_000));
        // expect: 2666646666700000 true
        System.out.println(b + " " + b.get() + " " + Long.toHexString(b.getLong()) + " " + b.order(ByteOrder.BIG_ENDIAN).getDouble() + " " + Integer.toHexString(b.getInt()));
        // expect: java.nio.DirectByteBuffer[pos=0 lim=25 cap=4096] 1 807060504030201 -0.1 bebafeca
        int[] ints = new int[5];
        b.duplicate().clear().asIntBuffer().get(ints);
        System.out.println(java.util.Arrays.toString(ints) + " " + b.slice().get(3) + " " + b.hasArray());
        // expect: [16843267, 67438087, 146782617, -1717986919, -1698776322] 108 false
        try { b.getLong(); } catch (BufferUnderflowException e) { System.out.println(e); }
        // expect: java.nio.BufferUnderflowException
    }
}
