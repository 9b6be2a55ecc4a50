// ForkJoin tasks, parallel streams, ConcurrentHashMap and atomic counters.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class ForkJoinTally {
    static class Collatz extends RecursiveTask<Long> {
        final int lo, hi;
        Collatz(int lo, int hi) { this.lo = lo; this.hi = hi; }
        protected Long compute() {
            if (hi - lo > 50) {
                ForkJoinTask<Long> left = new Collatz(lo, (lo + hi) / 2).fork();
                return new Collatz((lo + hi) / 2, hi).compute() + left.join();
            }
            long steps = 0;
            for (int i = lo; i < hi; i++) for (long n = i; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) steps++;
            return steps;
        }
    }

    public static void main(String[] args) {
        System.out.println(new ForkJoinPool(4).invoke(new Collatz(1, 20000))); // expect: 1834604
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();
        LongAdder adder = new LongAdder();
        AtomicLong max = new AtomicLong();
        IntStream.range(0, 60000).parallel().forEach(i -> { map.merge(i * 7 % 5003, i, Integer::sum); adder.add(i); max.accumulateAndGet(i ^ 12345, Math::max); });
        System.out.println(map.size() + " " + map.hashCode() + " " + adder + " " + max);
        // expect: 5003 1802875343 1799970000 65535
        System.out.println(IntStream.range(0, 20000).parallel().filter(i -> i % 1999 == 0).boxed().collect(Collectors.toList()));
        // expect: [0, 1999, 3998, 5997, 7996, 9995, 11994, 13993, 15992, 17991, 19990]
        int[] xs = new Random(3).ints(40000).toArray();
        Arrays.parallelSort(xs);
        System.out.println(Arrays.hashCode(xs)); // expect: -82310339
    }
}
