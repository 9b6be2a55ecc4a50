// Thousands of sleepers wake in the order of their deadlines, and one that is interrupted wakes first.
// flags: -XX:Seed=2 -Xss256k
// skip java: it would sleep for hours
// skip deopt: each of its many safepoints would visit every thread
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class ManySleepers {
    public static void main(String[] args) throws Exception {
        int count = 2000;
        List<Integer> woken = Collections.synchronizedList(new ArrayList<>());
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int rank = i * 7919 % count;
            threads[rank] = new Thread(() -> {
                try {
                    Thread.sleep(10_000L * (rank + 1));
                    woken.add(rank);
                } catch (InterruptedException e) {
                    woken.add(-1);
                }
            });
            threads[rank].start();
        }
        Thread.sleep(1);
        threads[count / 2].interrupt();
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(woken.size() + " " + woken.get(0)); // expect: 2000 -1
        System.out.println(woken.equals(woken.stream().sorted().toList())); // expect: true
    }
}
