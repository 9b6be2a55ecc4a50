// Eight threads race to initialize one slow class; all see it finished, and it runs once.
import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;

public class RacingInit {
    static final AtomicInteger RUNS = new AtomicInteger();
    static class Slow {
        static int value = 1;
        static {
            RUNS.incrementAndGet();
            try { Thread.sleep(100); } catch (InterruptedException e) { throw new Error(e); }
            value = 42;
        }
        int seen = value;
        static int get() { return value; }
    }
    static class Child extends Slow { static int twice = value * 2; }

    public static void main(String[] args) throws Exception {
        CyclicBarrier start = new CyclicBarrier(8);
        int[] seen = new int[8];
        Thread[] ts = new Thread[8];
        for (int i = 0; i < 8; i++) {
            int id = i;
            ts[i] = new Thread(() -> {
                try { start.await(); } catch (Exception e) { return; }
                seen[id] = switch (id % 4) { case 0 -> Slow.value; case 1 -> Slow.get(); case 2 -> new Slow().seen; default -> Child.twice; };
            });
            ts[i].start();
        }
        for (Thread t : ts) t.join();
        System.out.println(RUNS + " " + Arrays.toString(seen)); // expect: 1 [42, 42, 42, 84, 42, 42, 42, 84]
    }
}
