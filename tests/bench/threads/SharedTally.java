// Four threads that are always ready to run, and that meet at one lock now and then.
// small: 20000
public class SharedTally {
    static long total;

    public static void main(String[] args) throws InterruptedException {
        int limit = Integer.parseInt(args[0]);
        Thread[] workers = new Thread[4];
        for (int i = 0; i < workers.length; i++) {
            workers[i] = new Thread(() -> {
                for (int start = 1; start < limit; start++) {
                    add(collatzSteps(start));
                }
            });
            workers[i].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
        System.out.println(total);
    }

    static int collatzSteps(long value) {
        int steps = 0;
        for (; value != 1; steps++) {
            value = (value & 1) == 0 ? value >> 1 : 3 * value + 1;
        }
        return steps;
    }

    static synchronized void add(int steps) {
        total += steps;
    }
}
