// A program that keeps its first 40 MB is collected once on the way, and never in full.
// skip java: the sizes are cortado's
// skip seeded: a seeded run grows its heap step by step
// skip gc-stress: it counts collections
// collector: generational
// flags: -Xmx512m
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

public class BuildingHeap {
    public static void main(String[] args) {
        byte[][] kept = new byte[40 * 1024][];
        for (int i = 0; i < kept.length; i++) kept[i] = new byte[1000];
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(collector.getName() + " " + collector.getCollectionCount());
        }
        // expect: Copy 1
        // expect: MarkSweepCompact 0
        System.out.println(kept[kept.length - 1].length);
        // expect: 1000
    }
}
