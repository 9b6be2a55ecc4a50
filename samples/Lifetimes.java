// Three ways to use memory, for comparing collectors. Each allocates 40 MB.
//   short   every object dies at once
//   steady  2 MB stay alive throughout, and the rest dies at once
//   cache   2 MB are alive at any time, but each new object takes the place of an old one
// Try: ./dev run -XX:Collector=semispace -XX:Seed=1 -Xmx8m -XX:+PrintGCStatistics samples/Lifetimes.java cache
// args: cache
import java.util.Random;

public class Lifetimes {
    static final int SLOTS = 4_000, OBJECTS = 80_000;
    static byte[][] table;
    static byte[] newest;

    public static void main(String[] args) {
        String way = args.length > 0 ? args[0] : "short";
        if (!way.equals("short") && !way.equals("steady") && !way.equals("cache")) {
            throw new IllegalArgumentException("Give short, steady or cache.");
        }
        Random random = new Random(1);
        table = new byte[way.equals("short") ? 0 : SLOTS][];
        boolean replaces = way.equals("cache");
        for (int i = 0; i < OBJECTS; i++) {
            newest = new byte[random.nextInt(1_000)];
            if (i < table.length) {
                table[i] = newest;
            } else if (replaces) {
                table[random.nextInt(SLOTS)] = newest;
            }
        }
        System.out.println(table.length + " arrays are alive"); // expect: 4000 arrays are alive
    }
}
