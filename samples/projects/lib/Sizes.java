// Arrays of every small length and a few large ones. Every other one dies.
import java.util.Arrays;

public class Sizes {
    public static void main(String[] args) {
        Object[] kept = new Object[300];
        for (int round = 0; round < 4; round++) {
            for (int i = round % 2; i < kept.length; i += 2) {
                kept[i] = make(i);
                Garbage.latest = make(i + round);
                Garbage.latest = new Object();
            }
            System.gc();
        }
        for (int i = 0; i < kept.length; i++) {
            Check.that(Arrays.deepEquals(new Object[] {kept[i]}, new Object[] {make(i)}), "array " + i + " has changed");
        }
    }

    static Object make(int number) {
        int length = number % 50 == 49 ? 100 * number : number / 3;
        if (number % 3 == 0) {
            byte[] bytes = new byte[length];
            Arrays.fill(bytes, (byte) number);
            return bytes;
        }
        if (number % 3 == 1) {
            long[] longs = new long[length];
            Arrays.fill(longs, ~number);
            return longs;
        }
        Object[] objects = new Object[length];
        if (length > 0) objects[length - 1] = new int[] {number};
        return objects;
    }
}
