// A method of nearly 64 KB is verified, runs hot, and has its objects moved by collections inside it.
// args: 3000
// flags gc-stress: -XX:GCALotInterval=20000
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

public class LargestMethod {
    private static final int LOCALS = 200;
    private static final int STEP_SIZE = 21;
    private static int calls;
    private static byte[] garbage;

    /** The first time through, every call allocates enough to make collections frequent. */
    public static Object next(Object chain) {
        garbage = new byte[calls-- > 0 ? 64 << 10 : 0];
        return new Object[] {chain};
    }

    /** Each step is: if (chain != null) { local = chain; chain = next(local); } */
    static void writeCode(DataOutputStream out, int steps) throws IOException {
        for (int step = 0; step < steps; step++) {
            int local = 1 + step % LOCALS;
            out.write(new byte[] {0x2a, (byte) 0xc6, 0, STEP_SIZE - 1, 0x2a, 0x3a, (byte) local, 0x19, (byte) local});
            out.write(new byte[] {(byte) 0xb8, 0, 12, 0x4b});
            out.write(new byte[STEP_SIZE - 13]); // nop
        }
        out.write(new byte[] {0x2a, (byte) 0xb0});
    }

    static byte[] classFile(int steps) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(52);
        out.writeShort(14);
        for (String text : new String[] {"Large", "java/lang/Object", "LargestMethod", "next",
                "(Ljava/lang/Object;)Ljava/lang/Object;", "Code", "StackMapTable"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 7, 0, 3, 12, 0, 4, 0, 5, 10, 0, 10, 0, 11, 1, 0, 0});
        writeShorts(out, 0x21, 8, 9, 0, 0, 1, 0x9, 4, 5, 1, 6);
        int codeSize = steps * STEP_SIZE + 2;
        out.writeInt(20 + codeSize + steps);
        writeShorts(out, 1, 1 + LOCALS);
        out.writeInt(codeSize);
        writeCode(out, steps);
        writeShorts(out, 0, 1, 7);
        out.writeInt(2 + steps);
        out.writeShort(steps);
        for (int step = 0; step < steps; step++) {
            out.writeByte(step == 0 ? STEP_SIZE : STEP_SIZE - 1); // same_frame
        }
        out.writeShort(0);
        return bytes.toByteArray();
    }

    static void writeShorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }

    public static void main(String[] args) throws Exception {
        int steps = Integer.parseInt(args[0]);
        Method large = MethodHandles.lookup().defineClass(classFile(steps)).getMethod("next", Object.class);
        calls = steps;
        int wrong = 0;
        for (int round = 0; round < 300; round++) {
            int length = 0;
            for (Object link = large.invoke(null, "end"); link != "end"; link = ((Object[]) link)[0]) {
                length++;
            }
            wrong += length == steps ? 0 : 1;
        }
        System.out.println(wrong + " wrong"); // expect: 0 wrong
    }
}
