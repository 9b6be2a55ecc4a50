package methods;

import java.lang.reflect.Array;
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
    private static final int LENGTH = 2 * (MOST_ROUNDS + MOST_SHIFT + 20);

    public int from;
    public int to;
    public int shift;

    private final int seed;
    private final SplittableRandom random;
    private final List<Object> originals = new ArrayList<>();
    private final List<Object> given = new ArrayList<>();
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
        int length = isShort ? random.nextInt(from, to) : Math.max(2 * to - from, to + MOST_SHIFT + 20) + 1;
        Object array = Array.newInstance(type.getComponentType(), length);
        System.arraycopy(original(type), random.nextInt(LENGTH), array, 0, length);
        given.add(array);
        return type.cast(array);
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
