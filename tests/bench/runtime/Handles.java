// Stresses method handles, constant and not, and VarHandles.
// args: 8000000
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

public class Handles {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    static final MethodHandle MIX = findMix();

    static long mix(long hash, long value) {
        return hash * 31 + value;
    }

    static MethodHandle findMix() {
        try {
            MethodType type = MethodType.methodType(long.class, long.class, long.class);
            return MethodHandles.lookup().findStatic(Handles.class, "mix", type);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        int rounds = Integer.parseInt(args[0]);
        MethodHandle addSeven = MethodHandles.insertArguments(MIX, 1, 7L);
        MethodHandle[] steps = {addSeven, MethodHandles.filterReturnValue(addSeven, addSeven)};
        byte[] memory = new byte[256];
        long hash = 0;
        for (int round = 0; round < rounds; round++) {
            WORDS.set(memory, round % 200, hash);
            hash = (long) MIX.invokeExact(hash, (long) WORDS.get(memory, round % 101));
            hash = (long) steps[round & 1].invokeExact(hash);
            if (round % 64 == 0) {
                hash ^= (Long) MIX.invokeWithArguments(hash, round);
            }
        }
        System.out.println(hash);
    }
}
