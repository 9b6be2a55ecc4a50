package methods;

import java.util.Arrays;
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
