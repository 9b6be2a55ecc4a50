// Compiled code copies a constant array, or a constant number of elements, without a call.
// compiled: ConstantArrays::main
import java.util.Arrays;

public class ConstantArrays {
    static final String[] NAMES = {"a", null, "c"};
    static final Object[] NONE = {};

    static String[] copy() { return NONE.clone().length == 0 ? NAMES.clone() : null; }

    static void shift(byte[] bytes, char[] chars, long[] longs, int from, int to) {
        System.arraycopy(bytes, from, bytes, to, 1);
        System.arraycopy(bytes, from, bytes, to, 3);
        System.arraycopy(bytes, from, bytes, to, 7);
        System.arraycopy(bytes, from, bytes, to, 13);
        System.arraycopy(bytes, from, bytes, to, 16);
        System.arraycopy(bytes, from, bytes, to, 17);
        System.arraycopy(bytes, from, bytes, to, 0);
        System.arraycopy(chars, from, chars, to, 1);
        System.arraycopy(chars, from, chars, to, 5);
        System.arraycopy(longs, from, longs, to, 2);
    }

    // An element of the clone is the original's only until one of the two changes.
    static String afterChanges(int index) {
        String[] first = NAMES.clone();
        first[2] = "clone";
        String changed = first[index];
        String[] second = NAMES.clone();
        NAMES[2] = "original";
        String kept = second[index];
        NAMES[2] = "c";
        return changed + " " + kept + " " + NAMES.clone()[index];
    }

    public static void main(String[] args) {
        String[][] kept = new String[100][];
        long digest = 0;
        String seen = null;
        for (int round = 0; round < 20_000; round++) {
            NAMES[0] = Integer.toString(round);
            kept[round % 100] = copy();
            kept[round % 100][2] = "changed";
            seen = afterChanges(round % 2 * 2);
            byte[] bytes = new byte[24];
            char[] chars = new char[24];
            long[] longs = new long[24];
            for (int i = 0; i < 24; i++) longs[i] = chars[i] = (char) (bytes[i] = (byte) (i * 7 + round));
            shift(bytes, chars, longs, round % 5, round % 7);
            digest = digest * 31 + Arrays.hashCode(bytes) + Arrays.hashCode(chars) + Arrays.hashCode(longs);
        }
        System.out.println(Arrays.toString(NAMES)); // expect: [19999, null, c]
        System.out.println(Arrays.toString(kept[0])); // expect: [19900, null, changed]
        System.out.println(seen); // expect: clone c c
        System.out.println(digest); // expect: 7449560878830207977
    }
}
