// Stresses what the VM does for objects: clone, array copies, nested arrays, identity hashes, intern, weak references.
// args: 1000000
import java.lang.reflect.Array;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.WeakHashMap;

public class ObjectChores {
    static long copyArrays(int[] row, int round) {
        int[][] board = new int[3][3];
        System.arraycopy(row.clone(), round % 5, board[round % 3], 0, 3);
        String[] names = (String[]) Array.newInstance(String.class, round % 4);
        return board[1][1] + Arrays.copyOf(names, 6).length + DayOfWeek.values()[round % 7].ordinal();
    }

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]);
        int[] row = {1, 2, 3, 4, 5, 6, 7, 8};
        Map<Object, Integer> identities = new IdentityHashMap<>();
        Map<Object, Integer> forgetful = new WeakHashMap<>();
        long checksum = 0;
        long start = System.nanoTime();
        for (int round = 0; round < rounds; round++) {
            checksum += copyArrays(row, round);
            if (round % 4 == 0) {
                identities.merge(("key" + round % 40_000).intern(), 1, Integer::sum);
                forgetful.put(new Object(), 0);
                checksum += System.nanoTime() < start ? 1 : 0;
            }
        }
        System.out.println(checksum + " " + identities.size());
    }
}
