// A hot copy between primitive arrays, whose checks are compiled in line, meets each bad argument in a fresh method.
// compiled: PrimitiveCopies::check PrimitiveCopies::rotate
import java.util.Arrays;

public class PrimitiveCopies {
    interface Copy { void run(byte[] from, int i, byte[] to, int j, int length); }

    static final int MAX = Integer.MAX_VALUE;

    static void check(Copy copy, byte[] from, int i, byte[] to, int j, int length) {
        byte[] scratch = new byte[8];
        for (int round = 0; round < 3000; round++) copy.run(scratch, round & 3, scratch, 2, round % 5);
        try {
            copy.run(from, i, to, j, length);
            System.out.println(Arrays.toString(to));
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getSimpleName() + " " + Arrays.toString(to));
        }
    }

    static void rotate(long[] ring) {
        long last = ring[ring.length - 1];
        System.arraycopy(ring, 0, ring, 1, ring.length - 1);
        ring[0] = last;
    }

    public static void main(String[] args) {
        byte[] x = {1, 2, 3, 4};
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 0, x, 1, 3);
        // expect: [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 4, x, 4, 0);
        // expect: [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, -1, x, 0, 1);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 0, x, -1, 1);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 0, x, 0, -1);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 2, x, 0, 3);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 0, x, 2, 3);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 5, x, 0, 0);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 1, x, 1, MAX);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, MAX, x, MAX, 1);
        // expect: ArrayIndexOutOfBoundsException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), null, 0, x, 0, 0);
        // expect: NullPointerException [1, 1, 2, 3]
        check((a, i, b, j, n) -> System.arraycopy(a, i, b, j, n), x, 0, null, 0, 0);
        // expect: NullPointerException null

        long[] wide = {1, 2, 3, 4, 5};
        for (int round = 0; round < 3001; round++) rotate(wide);
        System.out.println(Arrays.toString(wide));
        // expect: [5, 1, 2, 3, 4]
    }
}
