// Whichever collector runs, its beans agree with each other and with Runtime, even in the middle of a concurrent cycle.
// flags: -Xmx16m
// flags java: -XX:+UseSerialGC
// flags gc-stress: -XX:GCALotInterval=20000
// skip none: it needs a collection
import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

public class CollectorBeans {
    static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    static Object kept;

    static long collections() {
        return COLLECTORS.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static MemoryUsage heap() {
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    }

    public static void main(String[] args) {
        List<String> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP).map(MemoryPoolMXBean::getName).toList();
        GarbageCollectorMXBean full = COLLECTORS.get(COLLECTORS.size() - 1);
        System.out.println(List.of(full.getMemoryPoolNames()).containsAll(pools)); // expect: true
        System.out.println(heap().getMax() == Runtime.getRuntime().maxMemory()); // expect: true

        kept = new byte[3 << 20];
        System.gc();
        long withArray = heap().getUsed();
        kept = null;
        System.gc();
        System.out.println(withArray - heap().getUsed() > 2 << 20); // expect: true

        boolean isInOrder = true;
        for (long wanted = collections() + 8; collections() < wanted;) {
            kept = new byte[20_000];
            GcInfo last = full.getLastGcInfo();
            isInOrder &= last.getStartTime() <= last.getEndTime() && last.getMemoryUsageAfterGc().keySet().containsAll(pools);
        }
        System.out.println(isInOrder); // expect: true
    }
}
