// Keeps a hash map of strings alive and replaces random values, so that references lead all over the
// heap and many cards are dirty. The argument is the number of entries, of about 105 bytes each.
// small: 100000
// large: 5000000
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

public class LiveTable {
    static final int ROUNDS = 5;
    static final int UPDATES_PER_ROUND = 150_000;
    static Object garbage;

    public static void main(String[] args) {
        int entries = Integer.parseInt(args[0]);
        Map<Integer, String> table = new HashMap<>(2 * entries);
        for (int key = 0; key < entries; key++) {
            table.put(key, Integer.toString(key));
        }
        System.gc();

        Random random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < UPDATES_PER_ROUND; i++) {
                table.put(random.nextInt(entries), Integer.toString(i));
                garbage = new long[126];
            }
            System.gc();
        }

        long total = 0;
        for (String value : table.values()) {
            total += value.length();
        }
        System.out.println("characters " + total);
    }
}
