// What metrics libraries and low-memory detectors ask of the memory beans.
// skip none: it needs a collection
// flags: -Xmx64m
// flags java: -XX:+UseSerialGC
// skip gc-stress: it counts collections
import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.*;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

public class Notifications {
    static byte[] held;

    static void collections() throws Exception {
        BlockingQueue<GarbageCollectionNotificationInfo> told = new LinkedBlockingQueue<>();
        NotificationListener listener = (notification, handback) -> {
            var info = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
            if (info.getGcCause().equals("System.gc()")) told.add(info);
        };
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) bean).addNotificationListener(listener, null, null);
        }
        System.gc();
        System.gc();
        GarbageCollectionNotificationInfo first = told.take();
        System.out.println(first.getGcAction()); // expect: end of major GC
        // Each is told with its own figures, even if the next has ended by then.
        System.out.println(told.take().getGcInfo().getId() - first.getGcInfo().getId()); // expect: 1
        System.out.println(first.getGcInfo().getMemoryUsageBeforeGc().values().stream()
                .anyMatch(usage -> usage.getUsed() > 0)); // expect: true
    }

    static void thresholds() throws Exception {
        BlockingQueue<String> told = new LinkedBlockingQueue<>();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener((notification, handback) -> {
            MemoryNotificationInfo info = MemoryNotificationInfo.from((CompositeData) notification.getUserData());
            told.add(notification.getType() + " " + info.getCount() + " " + (info.getUsage().getUsed() >= 24 << 20));
        }, null, null);
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()).findFirst().get();

        old.setUsageThreshold(16 << 20);
        System.out.println(old.isUsageThresholdExceeded()); // expect: false
        held = new byte[24 << 20]; // too large for eden
        System.out.println(told.take()); // expect: java.management.memory.threshold.exceeded 1 true

        // Only this kind fires again while the use stays high.
        old.setCollectionUsageThreshold(16 << 20);
        System.gc();
        System.out.println(told.take()); // expect: java.management.memory.collection.threshold.exceeded 1 true
        System.gc();
        System.out.println(told.take()); // expect: java.management.memory.collection.threshold.exceeded 2 true

        old.setCollectionUsageThreshold(0);
        held = null;
        System.gc();
        while (old.isUsageThresholdExceeded()) Thread.sleep(5);
        held = new byte[24 << 20];
        System.out.println(told.take()); // expect: java.management.memory.threshold.exceeded 2 true
    }

    public static void main(String[] args) throws Exception {
        collections();
        thresholds();
    }
}
