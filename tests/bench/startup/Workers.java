// Stresses start-up with an executor, futures and a concurrent map.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class Workers {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        ConcurrentHashMap<Integer, Integer> remainders = new ConcurrentHashMap<>();
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 1; i <= 10; i++) {
            int n = i;
            squares.add(pool.submit(() -> {
                remainders.merge(n % 3, 1, Integer::sum);
                return n * n;
            }));
        }
        int sum = 0;
        for (Future<Integer> square : squares) {
            sum += square.get();
        }
        pool.shutdown();
        System.out.println(sum + " " + remainders);
    }
}
