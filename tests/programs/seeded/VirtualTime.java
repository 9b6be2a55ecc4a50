// In a seeded run sleeping is free, sleepers wake in order, and a busy thread sees time pass.
// flags: -XX:Seed=3
// skip java: it would sleep for a month
import java.time.Instant;
import java.util.concurrent.TimeUnit;

public class VirtualTime {
    static volatile boolean hasRung;

    public static void main(String[] args) throws Exception {
        System.out.println(Instant.now().getEpochSecond()); // expect: 1735732801
        long start = System.nanoTime();
        Thread late = sleeper(30, "late");
        sleeper(2, "early"); // expect: early
        late.join(); // expect: late
        System.out.println(TimeUnit.NANOSECONDS.toDays(System.nanoTime() - start)); // expect: 30

        Thread alarm = new Thread(() -> {
            sleep(5);
            hasRung = true;
        });
        start = System.nanoTime();
        alarm.start();
        while (!hasRung) {
            Thread.onSpinWait();
        }
        System.out.println(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) / 5); // expect: 1
        System.out.println(Runtime.getRuntime().availableProcessors()); // expect: 4
    }

    static Thread sleeper(int days, String name) {
        Thread thread = new Thread(() -> {
            sleep(TimeUnit.DAYS.toMillis(days));
            System.out.println(name);
        });
        thread.start();
        return thread;
    }

    static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
