// Array covariance, multianewarray, arraycopy overlaps and failures, clone, and VM exception messages.
import java.util.Arrays;

public class ArrayRules {
    static void attempt(Runnable r) {
        try { r.run(); System.out.println("ok"); }
        catch (ClassCastException e) { System.out.println(e.getClass()); }
        catch (RuntimeException e) { System.out.println(e); }
    }

    public static void main(String[] args) {
        int[] a = {0, 1, 2, 3, 4, 5, 6, 7};
        int zero = args.length;
        System.arraycopy(a, 0, a, 2, 5);
        System.out.println(Arrays.toString(a)); // expect: [0, 1, 0, 1, 2, 3, 4, 7]
        System.arraycopy(a, 3, a, 1, 5);
        System.out.println(Arrays.toString(a)); // expect: [0, 1, 2, 3, 4, 7, 4, 7]
        long[][][] m = new long[2][3][], copy = m.clone();
        m[1][2] = new long[] {9};
        System.out.println(Arrays.deepToString(copy) + " " + m.getClass().getName() + " " + Arrays.deepToString(new char[2][0][5]));
        // expect: [[null, null, null], [null, null, [9]]] [[[J [[], []]
        Object o = new String[1][1];
        System.out.println((o instanceof Object[][]) + " " + (o instanceof Comparable[][]) + " " + (o instanceof Cloneable[]) + " " + (o instanceof String[]));
        // expect: true true true false
        Object[] strings = new String[3];
        attempt(() -> strings[0] = 1); // expect: java.lang.ArrayStoreException: java.lang.Integer
        attempt(() -> strings[3] = 1);
        // expect: java.lang.ArrayIndexOutOfBoundsException: Index 3 out of bounds for length 3
        attempt(() -> a[-1]++); // expect: java.lang.ArrayIndexOutOfBoundsException: Index -1 out of bounds for length 8
        attempt(() -> a[0] /= zero); // expect: java.lang.ArithmeticException: / by zero
        attempt(() -> System.out.println(1L % zero)); // expect: java.lang.ArithmeticException: / by zero
        attempt(() -> System.out.println(new int[zero - 3].length)); // expect: java.lang.NegativeArraySizeException: -3
        attempt(() -> System.out.println(new int[0][-2].length)); // expect: java.lang.NegativeArraySizeException: -2
        attempt(() -> System.out.println(((Integer[]) strings).length)); // expect: class java.lang.ClassCastException
        attempt(() -> System.arraycopy(a, 4, a, 0, 5));
        // expect: java.lang.ArrayIndexOutOfBoundsException: arraycopy: last source index 9 out of bounds for int[8]
        attempt(() -> System.arraycopy(a, 8, a, 8, 0)); // expect: ok
        attempt(() -> System.arraycopy(a, 0, new long[8], 0, 1));
        // expect: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy int[] into long[]
        attempt(() -> System.arraycopy(new Object[] {"x", 2, "z"}, 0, strings, 0, 3));
        // expect: java.lang.ArrayStoreException: arraycopy: element type mismatch: can not cast one of the elements of java.lang.Object[] to the type of the destination array, java.lang.String
        System.out.println(Arrays.toString(strings)); // expect: [x, null, null]
    }
}
