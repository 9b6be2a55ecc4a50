// Four threads keep changing a map of their own, and allocate from the same heap.
import java.util.TreeMap;

public class Workers extends Thread {
    long total;

    @Override
    public void run() {
        TreeMap<Integer, int[]> map = new TreeMap<>();
        for (int i = 0; i < 20_000; i++) {
            int[] value = new int[1 + i % 40];
            value[0] = i;
            int[] old = map.put(i * 7 % 1000, value);
            if (old != null) total += old[0];
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Workers[] workers = {new Workers(), new Workers(), new Workers(), new Workers()};
        for (Workers worker : workers) worker.start();
        for (Workers worker : workers) {
            worker.join();
            Check.that(worker.total == 18_999L * 19_000 / 2, "a thread has the wrong total");
        }
    }
}
