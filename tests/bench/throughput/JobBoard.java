// Stresses java.util.concurrent and locks, mostly uncontended: ConcurrentHashMap, atomics, queues and futures.
// small: 24
// large: 900
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

public class JobBoard {
    static final int STEPS = 2000;
    static final Map<Integer, LongAdder> VISITS = new ConcurrentHashMap<>();
    static final ThreadLocal<StringBuffer> JOURNAL = ThreadLocal.withInitial(StringBuffer::new);

    static final class RecentlyUsed extends LinkedHashMap<Integer, Long> {
        RecentlyUsed() {
            super(64, 0.75f, true);
        }

        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, Long> eldest) {
            return size() > 200;
        }
    }

    static long work(int job) {
        AtomicLong total = new AtomicLong();
        Map<Integer, Long> cache = Collections.synchronizedMap(new RecentlyUsed());
        ConcurrentSkipListMap<Integer, Integer> deadlines = new ConcurrentSkipListMap<>();
        Queue<Integer> backlog = new LinkedBlockingQueue<>();
        JOURNAL.get().setLength(0);
        for (int step = 0; step < STEPS; step++) {
            int key = (job * 7919 + step * step) % 509;
            VISITS.computeIfAbsent(key + job % 64 * 512, unused -> new LongAdder()).increment();
            total.accumulateAndGet(cache.computeIfAbsent(key, k -> (long) k * k), Long::sum);
            backlog.add(key);
            if (step % 4 == 3) {
                deadlines.merge(backlog.remove(), 1, Integer::sum);
                JOURNAL.get().append(key).append(';');
                total.addAndGet(CompletableFuture.completedFuture(key).thenApply(k -> k + 1).join());
            }
        }
        return total.get() + deadlines.firstKey() + backlog.size() + JOURNAL.get().length();
    }

    public static void main(String[] args) throws Exception {
        int jobs = Integer.parseInt(args[0]);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Future<Long>> results = new ArrayList<>();
        for (int job = 0; job < jobs; job++) {
            int id = job;
            results.add(pool.submit(() -> work(id)));
        }
        long checksum = 0;
        for (Future<Long> result : results) {
            checksum = checksum * 31 + result.get();
        }
        pool.shutdown();
        System.out.println(checksum + " " + VISITS.values().stream().mapToLong(LongAdder::sum).sum());
    }
}
