import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Racy on purpose. Its threads load classes, allocate, get compiled and share one ArrayList. */
public class Market {
    static final List<Object> sold = new ArrayList<>();
    static int count;

    public static void main(String[] args) throws Exception {
        List<Thread> traders = new ArrayList<>();
        for (int id = 0; id < 3; id++) {
            int first = id;
            traders.add(new Thread(() -> trade(first)));
        }
        traders.forEach(Thread::start);
        for (Thread trader : traders) {
            trader.join();
        }
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
        Collections.shuffle(cards);
        System.gc();
        System.out.println("count " + count + ", cards " + cards + ", é " + new Random().nextInt());
        System.out.println(sold.size() == 9000 ? "The list is whole." : "The list is damaged.");
    }

    static void trade(int first) {
        for (int round = 0; round < 3000; round++) {
            count++;
            try {
                sold.add(Goods.make((first + round / 500) % 4));
            } catch (IndexOutOfBoundsException grownByAnother) {
                System.out.println(first + " overran the list");
            }
            if (round % 1000 == 0) {
                System.out.println(first + " " + round + " " + ThreadLocalRandom.current().nextInt(100));
            }
        }
    }
}
