// Most of its memory goes to large buffers that soon die. In between it replaces a few small objects,
// which live long. If those are put into the large holes, no large hole is left.
import java.util.Random;

public class Fragments {
    public static void main(String[] args) {
        Random random = new Random(1);
        int[][] small = new int[6000][];
        byte[][] buffers = new byte[4][];
        for (int slot = 0; slot < small.length; slot++) {
            small[slot] = new int[] {slot, 0, 0, 0, 0};
            Garbage.latest = new int[12];  // it leaves a small hole
        }
        System.gc();
        for (int step = 0; step < 1500; step++) {
            buffers[step % buffers.length] = new byte[40_000 + random.nextInt(20_000)];
            for (int i = 0; i < 8; i++) {
                int slot = random.nextInt(small.length);
                Check.that(small[slot][0] == slot, "an array is damaged");
                small[slot] = new int[] {slot, 0, 0, 0, 0};
            }
        }
    }
}
