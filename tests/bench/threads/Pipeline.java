// A producer and a consumer that keep blocking on a short queue.
// small: 200000
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;

public class Pipeline {
    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(16);
        FutureTask<Long> consumer = new FutureTask<>(() -> {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += queue.take();
            }
            return sum;
        });
        new Thread(consumer).start();
        for (int i = 0; i < count; i++) {
            queue.put(i);
        }
        System.out.println(consumer.get());
    }
}
