// Measures pauses under a large balanced tree: orders are kept by price, and each new one takes the place of an old one.
// flags: -Xmx2g
// large: 5000000
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

public class OrderBook {
    static final int ORDERS = 2_000_000;

    record Order(long quantity, int[] fills) {}

    public static void main(String[] args) {
        int requests = Integer.parseInt(args[0]);
        SplittableRandom random = new SplittableRandom(11);
        TreeMap<Long, Order> book = new TreeMap<>();
        for (long i = 0; i < ORDERS; i++) book.put(i << 20, new Order(i, new int[8]));

        long checksum = 0, worst = 0, last = System.nanoTime();
        for (int i = 0; i < requests; i++) {
            long price = random.nextLong((long) ORDERS << 20);
            Map.Entry<Long, Order> matched = book.floorEntry(price);
            if (matched != null) checksum = checksum * 31 + book.remove(matched.getKey()).quantity();
            book.put(price, new Order(i, new int[8 + i % 32]));
            if (i % 16 == 0) {
                long now = System.nanoTime();
                worst = Math.max(worst, now - last);
                last = now;
            }
        }
        System.out.println(checksum + " " + book.size());
        System.err.println("worst stall: " + worst / 1_000 + " us");
    }
}
