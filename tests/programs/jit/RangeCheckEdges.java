// Hot array loops later given bounds and offsets that overflow near Integer.MAX_VALUE.
// compiled: RangeCheckEdges::bump RangeCheckEdges::wraps
import java.util.Arrays;

public class RangeCheckEdges {
    static void bump(int[] a, int from, int to, int offset) { for (int i = from; i < to; i++) a[i + offset]++; }
    static int wraps(int from, int to, int step) {
        int n = 0;
        for (int i = from; i <= to && n < 20; i += step) n++;
        return n;
    }

    public static void main(String[] args) {
        int max = Integer.MAX_VALUE, min = Integer.MIN_VALUE, total = 0;
        int[] a = new int[8];
        for (int i = 0; i < 200000; i++) { bump(a, 0, 6, i % 3); total += wraps(0, i & 7, 2); }
        System.out.println(total + " " + wraps(max - 3, max, 1) + " " + wraps(max - 5, max - 1, 3) + " " + wraps(max - 5, max - 1, 5));
        // expect: 500000 20 20 1
        int[][] cases = {{0, 9, 0}, {max - 4, max, 4 - max}, {min, min + 3, min}, {1, 3, max}, {5, max, 0}, {-1, 4, 0}, {7, 2, max}};
        for (int[] c : cases) {
            try { bump(a, c[0], c[1], c[2]); } catch (ArrayIndexOutOfBoundsException e) { System.out.print("out of bounds "); }
            System.out.println(Arrays.toString(a));
            // expect: out of bounds [66668, 133335, 200001, 200001, 200001, 200001, 133334, 66667]
            // expect: [66669, 133336, 200002, 200002, 200001, 200001, 133334, 66667]
            // expect: [66670, 133337, 200003, 200002, 200001, 200001, 133334, 66667]
            // expect: out of bounds [66670, 133337, 200003, 200002, 200001, 200001, 133334, 66667]
            // expect: out of bounds [66670, 133337, 200003, 200002, 200001, 200002, 133335, 66668]
            // expect: out of bounds [66670, 133337, 200003, 200002, 200001, 200002, 133335, 66668]
            // expect: [66670, 133337, 200003, 200002, 200001, 200002, 133335, 66668]
        }
    }
}
