// When most of eden survives, eden stays small, and a long full collection has a pause to itself.
// The old generation does not go on growing while the same amount is alive.
// collector: generational
// skip java: the sizes are cortado's
// skip seeded: a seeded run grows its heap step by step
// skip gc-stress: it counts collections
// flags: -Xmx2g
// skip sanitized: ASan's shadow memory leaves no room for a heap of 2 GB
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;

public class LargeHeapPauses {
    public static void main(String[] args) {
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        GarbageCollectorMXBean young = collectors.get(0), full = collectors.get(1);
        MemoryPoolMXBean eden = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Eden Space")).findFirst().orElseThrow();
        byte[][] kept = new byte[3_000][];
        long sharedPauses = 0;
        for (int i = 0; i < 2 * kept.length; i++) {
            long youngBefore = young.getCollectionCount(), fullBefore = full.getCollectionCount();
            kept[i % kept.length] = new byte[100_000];
            if (young.getCollectionCount() > youngBefore && full.getCollectionCount() > fullBefore) sharedPauses++;
        }
        System.out.println(full.getCollectionCount() > 0); // expect: true
        System.out.println(sharedPauses); // expect: 0
        System.out.println(eden.getPeakUsage().getCommitted() >> 20); // expect: 64

        long committed = committedAfterFullCollections(1, full, kept);
        System.out.println(committedAfterFullCollections(3, full, kept) < committed * 1.05); // expect: true
    }

    static long committedAfterFullCollections(int count, GarbageCollectorMXBean full, byte[][] kept) {
        long end = full.getCollectionCount() + count;
        for (int i = 0; full.getCollectionCount() < end; i++) kept[i % kept.length] = new byte[100_000];
        return Runtime.getRuntime().totalMemory();
    }
}
