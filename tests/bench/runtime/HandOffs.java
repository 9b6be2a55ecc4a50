// Stresses passing work between threads: wait and notify, a blocking queue, an executor, and a thread for each job.
// args: 10000
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

public class HandOffs {
    static int turns;

    static synchronized int takeTurns(int player, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            while (turns % 2 != player) {
                HandOffs.class.wait();
            }
            turns++;
            HandOffs.class.notifyAll();
        }
        return count;
    }

    static long drain(BlockingQueue<Integer> queue, int count) throws InterruptedException {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += queue.take();
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        ExecutorService pool = Executors.newFixedThreadPool(3);
        Future<Integer> opponent = pool.submit(() -> takeTurns(1, count));
        long checksum = takeTurns(0, count) + opponent.get();

        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(64);
        Future<Long> drained = pool.submit(() -> drain(queue, 20 * count));
        for (int i = 0; i < 20 * count; i++) {
            queue.put(i);
        }
        checksum += drained.get();

        var jobs = IntStream.range(0, 10 * count).<Callable<Integer>>mapToObj(i -> () -> i % 10).toList();
        for (Future<Integer> result : pool.invokeAll(jobs)) {
            checksum += result.get();
        }
        pool.shutdown();

        for (int i = 0; i < count / 20; i++) {
            Thread thread = new Thread(() -> turns++);
            thread.start();
            thread.join();
        }
        System.out.println(checksum + " " + turns);
    }
}
