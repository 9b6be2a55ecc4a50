// A clone that races with stores sees old references or new ones, never half of each.
// flags gc-stress: -XX:GCALotInterval=20000
import java.util.Arrays;

public class RacyClone {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        Object near = new Object();
        Object far = new byte[2 << 20]; // Large, so that it lies elsewhere in the heap.
        Object[] shared = new Object[64];
        Arrays.fill(shared, near);
        Thread writer = new Thread(() -> {
            for (int round = 0; !done; round++) Arrays.fill(shared, round % 2 == 0 ? far : near);
        });
        writer.start();
        int torn = 0;
        for (int i = 0; i < 20_000; i++) {
            for (Object element : shared.clone()) torn += element == near || element == far ? 0 : 1;
        }
        done = true;
        writer.join();
        System.out.println(torn); // expect: 0
    }
}
