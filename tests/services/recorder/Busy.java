// Causes every kind of event that a recording has. The argument is how many seconds to go on for.
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

public class Busy {
    static final List<Object> kept = new ArrayList<>();
    static Object last;

    static void contend() throws InterruptedException {
        Object lock = new Object();
        Thread rival = new Thread(() -> {
            synchronized (lock) {
                LockSupport.parkNanos(lock, 30_000_000);
            }
        }, "rival \"ü\"");
        synchronized (lock) {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            Thread.sleep(30);
            lock.wait(30);
        }
        rival.join();
    }

    static int allocate(int round) {
        for (int i = 0; i < 20_000; i++) last = new byte[i % 500 == 0 ? 30_000 : 100];
        if (round < 50) kept.add(new long[10_000]);
        return String.format("%d %s", round, List.of(round).stream().map(n -> n + 1).toList()).length();
    }

    static class Passing {}

    static void defineClassThatDies() throws Exception {
        MethodHandles.lookup().defineHiddenClass(Busy.class.getResourceAsStream("Busy$Passing.class").readAllBytes(), true);
    }

    public static void main(String[] args) throws Exception {
        contend();
        defineClassThatDies();
        System.out.println("started");
        long end = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000_000;
        for (int round = 0; round < 150 || System.nanoTime() < end; round++) allocate(round);
        System.gc();
        System.out.println("done");
    }
}
