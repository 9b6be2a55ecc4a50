// java.lang.reflect.Array and Field: widening, boxing, and each way of being refused.
// jdk: 17 (later libraries print some numbers with other digits)
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.concurrent.Callable;

public class ArraysAndFields {
    record Frozen(int value) {}

    static final Object CONSTANT = new Object();
    static volatile double ratio = 0.5;
    private final Short boxed = 1;
    byte small = -3;

    static void show(Callable<?> action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.call()}));
        } catch (Exception e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    static Object afterSet(Object array, Object value) {
        Array.set(array, 0, value);
        return array;
    }

    static Object afterSet(Class<?> type, String name, Object target, Object value) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        field.set(target, value);
        return field.get(target);
    }

    public static void main(String[] args) {
        show(() -> Array.newInstance(char.class, 2).getClass()); // expect: [class [C]
        show(() -> Array.newInstance(int[].class, 2, 1)); // expect: [[[null], [null]]]
        show(() -> Array.newInstance(long.class, 2, 0, 3)); // expect: [[[], []]]
        show(() -> Array.newInstance(int.class, 0, -1)); // expect: NegativeArraySizeException
        show(() -> Array.newInstance(void.class, 1)); // expect: IllegalArgumentException
        show(() -> Array.newInstance(int.class, new int[256])); // expect: IllegalArgumentException
        show(() -> Array.newInstance(int.class, new int[0])); // expect: IllegalArgumentException
        show(() -> Array.getLength("no array")); // expect: IllegalArgumentException
        show(() -> Array.getLength(null)); // expect: NullPointerException
        show(() -> Array.get(new short[] {-7}, 0).getClass()); // expect: [class java.lang.Short]
        show(() -> Array.getDouble(new char[] {'A'}, 0)); // expect: [65.0]
        show(() -> Array.getInt(new long[1], 0)); // expect: IllegalArgumentException
        show(() -> Array.getInt(new Integer[] {1}, 0)); // expect: IllegalArgumentException
        show(() -> Array.get(new int[1], 1)); // expect: ArrayIndexOutOfBoundsException
        show(() -> afterSet(new float[1], 1L << 40)); // expect: [[1.09951163E12]]
        show(() -> afterSet(new boolean[1], true)); // expect: [[true]]
        show(() -> afterSet(new char[1], (byte) 1)); // expect: IllegalArgumentException
        show(() -> afterSet(new String[1], 1)); // expect: IllegalArgumentException

        ArraysAndFields target = new ArraysAndFields();
        show(() -> ArraysAndFields.class.getDeclaredField("small").getFloat(target)); // expect: [-3.0]
        show(() -> afterSet(ArraysAndFields.class, "ratio", null, 'A')); // expect: [65.0]
        show(() -> afterSet(ArraysAndFields.class, "boxed", target, (short) 2)); // expect: [2]
        show(() -> afterSet(ArraysAndFields.class, "small", target, 2)); // expect: IllegalArgumentException
        show(() -> afterSet(ArraysAndFields.class, "CONSTANT", null, "")); // expect: IllegalAccessException
        show(() -> afterSet(Frozen.class, "value", new Frozen(1), 2)); // expect: IllegalAccessException
    }
}
