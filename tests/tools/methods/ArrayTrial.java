package methods;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The calls of one of the {@link ArrayLoops}, in the VM under test. Once the loop is compiled, it runs for every
 * number of rounds up to twice the most lanes. In the last calls an array ends in mid-loop.
 */
public final class ArrayTrial {
    private static final int WARM_CALLS = 52;
    private static final int MOST_ROUNDS = 132;
    private static final int FAILING_CALLS = 8;
    private static final int MOST_SHIFT = 35;
    private static final int LENGTH = 8 * (MOST_ROUNDS + 2 * MOST_SHIFT + 20);

    public static final VarHandle SHORTS = view(short[].class, ByteOrder.BIG_ENDIAN);
    public static final VarHandle CHARS = view(char[].class, ByteOrder.LITTLE_ENDIAN);
    public static final VarHandle INTS = view(int[].class, ByteOrder.LITTLE_ENDIAN);
    public static final VarHandle LONGS = view(long[].class, ByteOrder.BIG_ENDIAN);
    public static final VarHandle FLOATS = view(float[].class, ByteOrder.BIG_ENDIAN);
    public static final VarHandle DOUBLES = view(double[].class, ByteOrder.LITTLE_ENDIAN);
    private static final ByteBuffer OUTSIDE_THE_HEAP = ByteBuffer.allocateDirect(2 * LENGTH);

    public int from;
    public int to;
    public int shift;

    private final int seed;
    private final SplittableRandom random;
    private final List<Object> originals = new ArrayList<>();
    private final List<Object> given = new ArrayList<>();
    private final List<ByteBuffer> buffers = new ArrayList<>();
    private int call = -1;
    private long digest;
    private int exceptions;

    public ArrayTrial(int seed) {
        this.seed = seed;
        random = new SplittableRandom(seed);
    }

    /** Prepares the next call, or prints the outcome if there is none. */
    public boolean next() {
        returned(Arrays.deepHashCode(given.toArray()));
        given.clear();
        returned(buffers.hashCode());
        buffers.clear();
        if (++call > WARM_CALLS + MOST_ROUNDS + FAILING_CALLS) {
            System.out.println(seed + ": digest " + Long.toHexString(digest) + ", exceptions " + exceptions);
            return false;
        }
        from = MOST_SHIFT + 2 + random.nextInt(8);
        to = from + (call < WARM_CALLS ? 24 : Math.min(call - WARM_CALLS, MOST_ROUNDS));
        shift = random.nextBoolean() ? random.nextInt(-2, 3) : random.nextInt(-MOST_SHIFT, MOST_SHIFT + 1);
        return true;
    }

    public void returned(long result) {
        digest = (digest ^ result) * 0x9e3779b97f4a7c15L + (digest >>> 29);
    }

    public void threw(RuntimeException exception) {
        exceptions++;
        returned(exception.getClass().getName().hashCode());
    }

    public long bits() {
        return switch (random.nextInt(4)) {
            case 0 -> Trial.WILD_INTEGERS[random.nextInt(Trial.WILD_INTEGERS.length)];
            case 1 -> random.nextInt(-130, 130);
            default -> random.nextLong();
        };
    }

    public double real() {
        return random.nextInt(4) == 0 ? Trial.WILD_REALS[random.nextInt(Trial.WILD_REALS.length)] : bits() / 8.0;
    }

    /** Often one that this call has been given already. */
    public <A> A array(Class<A> type) {
        Object last = given.isEmpty() ? null : given.get(given.size() - 1);
        if (type.isInstance(last) && random.nextInt(3) == 0) {
            return type.cast(last);
        }
        boolean isShort = call > WARM_CALLS + MOST_ROUNDS && random.nextBoolean();
        int length = isShort ? random.nextInt(from, to) : 4 * to - 3 * from + MOST_SHIFT + 20;
        Object array = Array.newInstance(type.getComponentType(), length);
        System.arraycopy(original(type), random.nextInt(LENGTH), array, 0, length);
        given.add(array);
        return type.cast(array);
    }

    private static VarHandle view(Class<?> type, ByteOrder order) {
        return MethodHandles.byteArrayViewVarHandle(type, order);
    }

    /** The buffers of a call lie in the same memory, and often overlap. A seed has one kind, as most programs do. */
    public ByteBuffer buffer() {
        int length = 8 * (to + MOST_SHIFT + 4);
        if (buffers.isEmpty()) {
            ByteBuffer memory = seed / 5 % 2 == 0 ? ByteBuffer.allocate(2 * length) : OUTSIDE_THE_HEAP.slice(0, 2 * length);
            buffers.add(memory.put(0, (byte[]) original(byte[].class), 0, 2 * length));
        }
        int start = random.nextBoolean() ? random.nextInt(10) : random.nextInt(length);
        return buffers.get(0).slice(start, call > WARM_CALLS + MOST_ROUNDS ? random.nextInt(length) : length)
                .order(seed / 10 % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    /** The array under this call's buffers, or else one like it. */
    public byte[] bytesOfBuffers() {
        if (buffers.get(0).isDirect()) {
            buffers.add(ByteBuffer.allocate(buffers.get(0).capacity()).put(buffers.get(0).duplicate()).flip());
        }
        return buffers.get(buffers.size() - 1).array();
    }

    /** Arrays are cut from this one, which is quicker than filling each. */
    private Object original(Class<?> type) {
        for (Object original : originals) {
            if (type.isInstance(original)) {
                return original;
            }
        }
        Object array = Array.newInstance(type.getComponentType(), 2 * LENGTH);
        for (int i = 0; i < 2 * LENGTH; i++) {
            switch (type.getComponentType().getName()) {
                case "byte" -> ((byte[]) array)[i] = (byte) bits();
                case "short" -> ((short[]) array)[i] = (short) bits();
                case "char" -> ((char[]) array)[i] = (char) bits();
                case "int" -> ((int[]) array)[i] = (int) bits();
                case "long" -> ((long[]) array)[i] = bits();
                case "float" -> ((float[]) array)[i] = (float) real();
                default -> ((double[]) array)[i] = real();
            }
        }
        originals.add(array);
        return array;
    }
}
