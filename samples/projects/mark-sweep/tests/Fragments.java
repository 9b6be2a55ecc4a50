// Keeps replacing arrays of very different sizes, and now and then needs a large one.
import java.util.Random;

public class Fragments {
    public static void main(String[] args) {
        Random random = new Random(1);
        int[][] slots = new int[2000][];
        for (int step = 0; step < 30_000; step++) {
            int slot = random.nextInt(slots.length);
            int[] old = slots[slot];
            Check.that(old == null || old[0] == slot && old[old.length - 1] == slot, "an array is damaged");
            int[] array = new int[slot % 50 == 0 ? 500 + random.nextInt(5000) : 1 + random.nextInt(100)];
            array[0] = array[array.length - 1] = slot;
            slots[slot] = array;
            if (step % 3000 == 0) Garbage.latest = new byte[40_000];
        }
    }
}
