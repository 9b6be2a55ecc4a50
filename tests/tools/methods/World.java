package methods;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** What generated methods work on: statics, arrays, a small hierarchy of classes, and callees. */
public class World {
    public static boolean staticBoolean;
    public static byte staticByte;
    public static short staticShort;
    public static char staticChar;
    public static int staticInt;
    public static long staticLong;
    public static float staticFloat;
    public static double staticDouble;
    public static boolean[] booleans;
    public static byte[] bytes;
    public static short[] shorts;
    public static char[] chars;
    public static int[] ints;
    public static long[] longs;
    public static float[] floats;
    public static double[] doubles;
    public static volatile long volatileLong;
    public static int[][] grid;
    public static Shape staticShape;
    public static Object staticObject;
    public static Shape[] shapes;
    public static Object[] objects;
    public static int longLoopRounds;
    public static final Pair ORIGIN = new Pair(0, 0);
    public static Pair sharedPair;
    public static Cell kept;

    protected World() {}

    public interface Sized {
        int size();

        default double scale(float factor) {
            return size() * factor;
        }
    }

    public interface Round {}

    public static class Shape implements Sized {
        public boolean booleanField;
        public byte byteField;
        public short shortField;
        public char charField;
        public int intField;
        public long longField;
        public float floatField;
        public double doubleField;
        public volatile int volatileInt;
        public Shape next = this;

        public int area(int factor) {
            return factor + 1;
        }

        @Override
        public int size() {
            return byteField;
        }

        public long weigh(long base, double density) {
            return base + (long) density;
        }

        public void grow(int amount) {
            intField += amount;
        }

        public final Shape larger(Shape other) {
            return other.intField > intField ? other : this;
        }

        public final synchronized void lockedAdd(long amount) {
            longField += amount;
        }
    }

    public static class Square extends Shape {
        public Square(int side) {
            intField = side;
        }

        @Override
        public int area(int factor) {
            return intField * intField * factor;
        }

        @Override
        public int size() {
            return intField;
        }
    }

    public static final class Cube extends Square {
        public Cube(int side) {
            super(side);
        }

        @Override
        public int area(int factor) {
            return 6 * super.area(factor);
        }

        @Override
        public void grow(int amount) {
            next.intField -= amount;
        }
    }

    public static final class Circle extends Shape implements Round {
        public Circle(double radius) {
            doubleField = radius;
        }

        @Override
        public int area(int factor) {
            return (int) (3 * doubleField) + shortField++;
        }

        @Override
        public long weigh(long base, double density) {
            return base ^ (long) (density * doubleField);
        }

        @Override
        public double scale(float factor) {
            return doubleField / factor;
        }
    }

    public static final class Cell {
        public int number;
        public byte tiny;
        public double weight;
        public Cell next = this;
        public Object item;

        public Cell(int number) {
            this.number = number;
        }

        public synchronized void add(int amount) {
            number += amount;
        }

        public synchronized void addTo(Cell other, int small) {
            other.add(checked(number, small));
        }
    }

    public static final class Pair {
        public final double x;
        public long y;

        public Pair(double x, long y) {
            this.x = x;
            this.y = y;
        }

        public Pair plus(Pair other) {
            return new Pair(x + other.x, y + other.y);
        }
    }

    public static void forgetObjects() {
        kept = null;
        sharedPair = new Pair(3, 4);
    }

    /** What happens to a cell after it has escaped shows at the next call. */
    public static void keep(Cell cell) {
        staticLong += bits(kept) + (kept == null ? 0 : bits(kept.next)) + bits(kept == cell);
        kept = cell;
    }

    /** Needs the object itself. */
    public static long opaque(Object object) {
        return bits(Thread.holdsLock(object)) + (object instanceof Pair pair ? bits(pair) : (Integer) object);
    }

    public static int checked(int value, int small) {
        if (small < 0) {
            throw new IllegalArgumentException();
        }
        return value + small;
    }

    public static int recurse(int depth, int value) {
        return depth == 0 ? value : depth + 3 * recurse(depth - 1, value ^ depth);
    }

    public static long twice(LongUnaryOperator function, long value) {
        return function.applyAsLong(function.applyAsLong(value));
    }

    /** More arguments than there are registers to pass them in. */
    public static long manyIntegers(int a, long b, byte c, int d, char e, long f, short g, int h, boolean i) {
        return a + 3 * b + 5 * c + 7L * d + 11 * e + 13 * f + 17 * g + 19L * h + (i ? 23 : 0);
    }

    public static double manyFloats(double a, float b, int c, double d, double e, float f, double g, float h,
            double i, double j, float k) {
        return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k;
    }

    // Each bits() reduces a value to a number that any correct VM agrees on.

    public static long bits(boolean value) {
        return value ? 1 : 0;
    }

    public static long bits(long value) {
        return value;
    }

    public static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    public static long bits(Shape shape) {
        if (shape == null) {
            return -1;
        }
        return manyIntegers(shape.intField, shape.longField, shape.byteField, shape.volatileInt, shape.charField,
                bits(shape.doubleField) + bits(shape.floatField), shape.shortField, 0, shape.booleanField);
    }

    public static long bits(Cell cell) {
        return cell == null ? -1 : cell.number + 3L * cell.tiny + bits(cell.weight);
    }

    public static long bits(Cell[] cells) {
        return bits(cells[0]) + 5 * bits(cells[1]);
    }

    public static long bits(Pair pair) {
        return pair == null ? -1 : bits(pair.x) + pair.y;
    }

    public static long bits(Integer box) {
        return box == null ? -1 : box;
    }

    public static long bits(Optional<Integer> maybe) {
        return maybe.isPresent() ? maybe.get() : -1;
    }

    public static long bits(boolean[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(byte[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(short[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(char[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(int[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(long[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(float[] array) {
        return Arrays.hashCode(array);
    }

    public static long bits(double[] array) {
        return Arrays.hashCode(array);
    }
}
