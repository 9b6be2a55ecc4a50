// Leaves many events behind it, and then runs a loop to step through, with threads and objects to show.
import java.util.ArrayList;
import java.util.List;

public class Busy {
    static final List<int[]> kept = new ArrayList<>();

    public static void main(String[] args) {
        for (int i = 0; i < 200; i++) {
            kept.add(new int[32]);
        }
        for (int i = 0; i < 4; i++) {
            Thread sleeper = new Thread(Busy::sleep);
            sleeper.setDaemon(true);
            sleeper.start();
        }
        for (int i = 0; i < 100_000; i++) {
            kept.set(0, new int[256]);
        }
        afterwards();
    }

    static void sleep() {
        while (true) {
            java.util.concurrent.locks.LockSupport.park();
        }
    }

    static void afterwards() {
        for (int i = 0; i < 1000; i++) {
            kept.get(1)[0] += i;
        }
    }
}
