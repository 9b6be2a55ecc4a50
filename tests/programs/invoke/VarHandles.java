// Atomic access modes on fields of every width, arrays and byte views, alone and under contention.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

public class VarHandles {
    static String label = "old";
    boolean flag;
    byte small = 127;
    short medium;
    char letter = 'a';
    float ratio = Float.NaN;
    double total = -0.0;
    long count;
    final int fixed = 1;

    static VarHandle field(String name, Class<?> type) throws ReflectiveOperationException {
        return MethodHandles.lookup().findVarHandle(VarHandles.class, name, type);
    }

    static void expectFailure(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    public static void main(String[] args) throws Exception {
        VarHandles v = new VarHandles();
        System.out.println(field("flag", boolean.class).getAndBitwiseXor(v, true) + " " + v.flag); // expect: false true
        System.out.println(field("small", byte.class).getAndAdd(v, (byte) 1) + " " + v.small); // expect: 127 -128
        System.out.println(field("letter", char.class).compareAndExchange(v, 'a', 'b') + " " + v.letter); // expect: a b
        System.out.println(field("ratio", float.class).compareAndSet(v, Float.NaN, 1f)); // expect: true
        System.out.println(field("total", double.class).compareAndSet(v, 0.0, 1.0)); // expect: false
        VarHandle label = MethodHandles.lookup().findStaticVarHandle(VarHandles.class, "label", String.class);
        System.out.println(label.getAndSetRelease("new") + " " + label.getAcquire()); // expect: old new

        VarHandle count = field("count", long.class);
        VarHandle medium = field("medium", short.class);
        Runnable adder = () -> {
            for (int i = 0; i < 5000; i++) {
                count.getAndAdd(v, 1L << 32);
                medium.getAndAdd(v, (short) 1);
            }
        };
        Thread other = new Thread(adder);
        other.start();
        adder.run();
        other.join();
        System.out.println((v.count >> 32) + " " + v.medium + " " + v.letter); // expect: 10000 10000 b

        byte[] bytes = new byte[8];
        MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x01020304);
        System.out.println(Arrays.toString(bytes)); // expect: [0, 1, 2, 3, 4, 0, 0, 0]
        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).getAndAdd(direct, 8, 77L);
        System.out.println(direct.getLong(8)); // expect: 77

        VarHandle element = MethodHandles.arrayElementVarHandle(Object[].class);
        VarHandle fixed = field("fixed", int.class);
        expectFailure(() -> element.setVolatile(new String[1], 0, 5)); // expect: ArrayStoreException
        expectFailure(() -> element.getOpaque(new String[1], 1)); // expect: ArrayIndexOutOfBoundsException
        expectFailure(() -> fixed.set(v, 2)); // expect: UnsupportedOperationException
        expectFailure(() -> count.set(v, "text")); // expect: WrongMethodTypeException
        expectFailure(() -> count.get((VarHandles) null)); // expect: NullPointerException
    }
}
