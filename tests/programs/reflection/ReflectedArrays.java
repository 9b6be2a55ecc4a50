// java.lang.reflect.Array: widening, and each way of misusing it.
// jdk: 17 (later libraries print some numbers with other digits)
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

public class ReflectedArrays {
    public static void main(String[] args) {
        attempt(() -> Array.newInstance(char.class, 0).getClass()); // expect: [class [C]
        attempt(() -> Array.newInstance(int[].class, 2, 1)); // expect: [[[null], [null]]]
        attempt(() -> Array.newInstance(void.class, 1)); // expect: java.lang.IllegalArgumentException
        attempt(() -> Array.newInstance(null, 1)); // expect: java.lang.NullPointerException
        attempt(() -> Array.newInstance(int.class, -3)); // expect: java.lang.NegativeArraySizeException: -3
        attempt(() -> Array.newInstance(int.class, 0, -4)); // expect: java.lang.NegativeArraySizeException: -4
        attempt(() -> Array.newInstance(int.class, new int[0])); // expect: java.lang.IllegalArgumentException
        attempt(() -> Array.newInstance(int.class, new int[256])); // expect: java.lang.IllegalArgumentException
        attempt(() -> Array.newInstance(int[].class, new int[255])); // expect: java.lang.IllegalArgumentException
        attempt(() -> Array.getLength("text")); // expect: java.lang.IllegalArgumentException: Argument is not an array
        attempt(() -> Array.getLength(null)); // expect: java.lang.NullPointerException

        attempt(() -> Array.get(new boolean[] {true}, 0)); // expect: [true]
        attempt(() -> Array.getLong(new byte[] {-7}, 0)); // expect: [-7]
        attempt(() -> Array.getDouble(new char[] {'\uffff'}, 0)); // expect: [65535.0]
        attempt(() -> Array.getFloat(new long[] {1L << 40}, 0)); // expect: [1.09951163E12]
        attempt(() -> Array.getShort(new char[1], 0));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        attempt(() -> Array.getInt(new Integer[] {1}, 0));
        // expect: java.lang.IllegalArgumentException: Argument is not an array of primitive type
        attempt(() -> Array.get(new String[1], 1)); // expect: java.lang.ArrayIndexOutOfBoundsException
        attempt(() -> Array.getInt(new int[1], -1)); // expect: java.lang.ArrayIndexOutOfBoundsException

        change(new double[1], array -> Array.set(array, 0, 'a')); // expect: [[97.0]]
        change(new long[1], array -> Array.setByte(array, 0, (byte) -1)); // expect: [[-1]]
        change(new double[1], array -> Array.setFloat(array, 0, 1.5f)); // expect: [[1.5]]
        change(new Number[1], array -> Array.set(array, 0, 1)); // expect: [[1]]
        change(new Number[1], array -> Array.set(array, 0, "1"));
        // expect: java.lang.IllegalArgumentException: array element type mismatch
        change(new Number[1], array -> Array.setInt(array, 0, 1));
        // expect: java.lang.IllegalArgumentException: Argument is not an array of primitive type
        change(new int[1], array -> Array.set(array, 0, null)); // expect: java.lang.IllegalArgumentException
        change(new int[1], array -> Array.set(array, 0, "1"));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        change(new int[1], array -> Array.setBoolean(array, 0, true));
        // expect: java.lang.IllegalArgumentException: argument type mismatch
        change(new int[1], array -> Array.setLong(array, 1, 1)); // expect: java.lang.ArrayIndexOutOfBoundsException
    }

    static void change(Object array, Consumer<Object> action) {
        attempt(() -> {
            action.accept(array);
            return array;
        });
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}));
        } catch (Throwable e) {
            System.out.println(e.getCause() == null ? e : e + " from " + e.getCause());
        }
    }
}
