// A little of all that logs and recordings tell of. With an argument, it then waits for its input to end.
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class Churn {
    static final List<Object> kept = new ArrayList<>();
    static Object last;

    static long mix(int rounds) {
        long sum = 1;
        for (int i = 0; i < rounds; i++) sum = sum * 31 + (sum >>> 7);
        return sum;
    }

    public static void main(String[] args) throws Exception {
        long sum = 0;
        for (int i = 0; i < 40_000; i++) {
            last = new byte[1000];
            if (i % 20 == 0) kept.add(last);
            sum += mix(3000);
        }
        last = new WeakReference<>(new Object());
        System.gc();

        Thread rival = new Thread(() -> {
            synchronized (kept) {
                LockSupport.parkNanos(30_000_000);
            }
        }, "rival");
        synchronized (kept) {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
            Thread.sleep(30);
        }
        rival.join();
        last = new byte[3 << 20];
        System.out.println(sum == 0 ? "zero" : "ready");
        if (args.length > 0) System.in.read();
    }
}
