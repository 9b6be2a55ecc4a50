package methods;

import java.lang.reflect.Array;

/**
 * The calls of one generated method, in the VM under test. Tame inputs come first, so that the
 * compiler bets on them; wild ones then lose the bets; and a mixture runs the recompiled code.
 * After the last call it prints the seed and a digest of all results and side effects.
 */
public final class Trial extends World {
    private static final int TAME_CALLS = 64;
    private static final int WILD_CALLS = 24;
    private static final int CALLS = 170;
    private static final int CALLS_PER_WORLD = 16;

    static final long[] WILD_INTEGERS = {0, -1, 1, -2, 8, 31, 32, 64, 127, -128, 255, 32767, -32768, 65535,
        Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE - 1, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] WILD_REALS = {0.0, -0.0, -1, 0.5, -2.5, Double.NaN, Double.NaN,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, Float.MIN_VALUE,
        0x1p31, -0x1p31 - 1, 0x1p63, 1e-7};

    private final int seed;
    private long state;
    private long digest;
    private int call = -1;
    private int wildPercent;
    private int exceptions;
    private boolean tracedAnException;

    public Trial(int seed) {
        this.seed = seed;
        state = seed;
    }

    /** Prepares the next call, or prints the outcome if there is none. */
    public boolean next() {
        call++;
        if (call == CALLS || call % CALLS_PER_WORLD == 0 && call > 0) {
            digestWorld();
        }
        if (call == CALLS) {
            System.out.println(new StringBuilder().append(seed).append(": digest ").append(Long.toHexString(digest))
                    .append(", exceptions ").append(exceptions));
            return false;
        }
        wildPercent = call < TAME_CALLS ? 0 : call < TAME_CALLS + WILD_CALLS ? 30 : 6;
        // Half of the seeds have their first long loop before the method is compiled.
        longLoopRounds = call % 40 == 39 || call == 2 && seed % 2 == 0 ? 700 : 3;
        if (call % CALLS_PER_WORLD == 0) {
            makeWorld();
        }
        return true;
    }

    public void returned(long result) {
        digest = (digest ^ result) * 0x9e3779b97f4a7c15L + (digest >>> 29);
    }

    public void threw(RuntimeException exception) {
        exceptions++;
        returned(exception.getClass().getName().hashCode());
        if (call >= TAME_CALLS && !tracedAnException) {
            tracedAnException = true;
            for (StackTraceElement frame : exception.getStackTrace()) {
                returned(frame.getClassName().startsWith("Batch") ? frame.getLineNumber() : 0);
            }
        }
    }

    private int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (state >>> 33) % bound;
    }

    private boolean isWild() {
        return wildPercent > 0 && below(100) < wildPercent;
    }

    /** From 1 to 7 when tame. */
    public int small() {
        return isWild() ? (int) WILD_INTEGERS[below(WILD_INTEGERS.length)] : 1 + below(7);
    }

    /** The same, but never far from 0, because it bounds loops. */
    public int limit() {
        return isWild() ? below(20) - 3 : 1 + below(7);
    }

    public long nextLong() {
        return isWild() ? WILD_INTEGERS[below(WILD_INTEGERS.length)] : 1 + below(100);
    }

    public double nextDouble() {
        return isWild() ? WILD_REALS[below(WILD_REALS.length)] : (1 + below(100)) / 8.0;
    }

    public boolean nextBoolean() {
        return isWild();
    }

    public byte nextByte() {
        return (byte) nextLong();
    }

    public short nextShort() {
        return (short) nextLong();
    }

    public char nextChar() {
        return (char) nextLong();
    }

    public int nextInt() {
        return (int) nextLong();
    }

    public float nextFloat() {
        return (float) nextDouble();
    }

    /** Often an alias of a shape that the method can also reach in other ways. */
    public Shape nextShape() {
        return below(2) == 0 ? shapes[below(3)] : isWild() && below(3) == 0 ? null : newShape();
    }

    /** A seed's tame shapes are of one, two or three classes. */
    private Shape newShape() {
        return switch (below(isWild() ? 4 : 1 + seed % 3)) {
            case 0 -> new Square(nextInt());
            case 1 -> new Circle(nextDouble());
            case 2 -> new Cube(nextInt());
            default -> new Shape();
        };
    }

    /** The array itself or a copy; when wild, a shorter copy or null. */
    @SuppressWarnings("unchecked")
    public <A> A vary(A array) {
        boolean wild = isWild();
        if (array == null || wild && below(4) == 0) {
            return null;
        }
        if (!wild && below(2) == 0) {
            return array;
        }
        int length = wild ? below(Array.getLength(array) + 1) : Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return (A) copy;
    }

    private void makeWorld() {
        staticBoolean = nextBoolean();
        staticByte = nextByte();
        staticShort = nextShort();
        staticChar = nextChar();
        staticInt = nextInt();
        staticLong = nextLong();
        staticFloat = nextFloat();
        staticDouble = nextDouble();
        volatileLong = nextLong();
        staticShape = newShape();
        staticObject = isWild() ? newObject() : new Square(2);
        makeArrays(10 + seed % 4);
    }

    private Object newObject() {
        return switch (below(5)) {
            case 0 -> null;
            case 1 -> "text";
            case 2 -> new int[1];
            case 3 -> new Cube[1];
            default -> newShape();
        };
    }

    private void makeArrays(int length) {
        booleans = new boolean[length];
        bytes = new byte[length];
        shorts = new short[length];
        chars = new char[length];
        ints = new int[length];
        longs = new long[length];
        floats = new float[length];
        doubles = new double[length];
        shapes = new Shape[length];
        grid = new int[4][length];
        grid[3] = ints;
        // Storing into an array of a narrower class than declared must be checked.
        boolean narrow = isWild();
        objects = narrow ? new Square[length] : new Object[length];
        for (int i = 0; i < length; i++) {
            longs[i] = nextLong();
            ints[i] = (int) longs[i] - i;
            shorts[i] = (short) -longs[i];
            chars[i] = (char) ~longs[i];
            bytes[i] = (byte) (longs[i] * 3);
            booleans[i] = longs[i] % 2 == 0;
            doubles[i] = nextDouble();
            floats[i] = (float) -doubles[i];
            shapes[i] = i < 4 ? newShape() : shapes[i - 4];
            objects[i] = narrow ? new Square(i) : isWild() ? newObject() : shapes[i];
        }
    }

    private void digestWorld() {
        returned(manyIntegers(staticInt, staticLong, staticByte, 0, staticChar, volatileLong, staticShort, 0,
                staticBoolean));
        returned(bits(staticFloat) + 3 * bits(staticDouble) + 5 * bits(staticShape));
        returned(bits(booleans) + 3 * bits(bytes) + 5 * bits(shorts) + 7 * bits(chars));
        returned(bits(ints) + 3 * bits(longs) + 5 * bits(floats) + 7 * bits(doubles));
        for (int[] row : grid) {
            returned(bits(row));
        }
        for (int i = 0; i < shapes.length; i++) {
            returned(bits(shapes[i]) + (objects[i] == shapes[i] ? 1 : 0));
        }
    }
}
