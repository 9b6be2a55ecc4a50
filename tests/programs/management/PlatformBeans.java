// The memory, runtime and class-loading beans, directly and through the platform's MBean server.
// collector: generational (CollectorBeans has the others)
// flags: -XX:+UseSerialGC -Xmx64m
import com.sun.management.GcInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.*;
import java.util.*;
import javax.management.*;

public class PlatformBeans {
    static class Late {}

    static byte[] kept;

    static void memory() {
        Map<String, Set<String>> managers = new TreeMap<>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() != MemoryType.HEAP) continue;
            pool.resetPeakUsage();
            managers.put(pool.getName(), new TreeSet<>(List.of(pool.getMemoryManagerNames())));
        }
        managers.forEach((pool, names) -> System.out.println(pool + " " + names));
        // expect: Eden Space [Copy, MarkSweepCompact]
        // expect: Survivor Space [Copy, MarkSweepCompact]
        // expect: Tenured Gen [MarkSweepCompact]
        var full = (com.sun.management.GarbageCollectorMXBean) ManagementFactory.getGarbageCollectorMXBeans().get(1);
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        long collections = full.getCollectionCount();
        kept = new byte[8 << 20];
        memory.gc();
        long withArray = memory.getHeapMemoryUsage().getUsed();
        kept = null;
        memory.gc();
        System.out.println(withArray - memory.getHeapMemoryUsage().getUsed() > 6 << 20); // expect: true
        System.out.println(full.getName() + " " + (full.getCollectionCount() - collections >= 2)); // expect: MarkSweepCompact true
        GcInfo last = full.getLastGcInfo();
        System.out.println((last.getId() > collections) + " " + (last.getDuration() >= 0) + " " + last.get("GcThreadCount") + " "
            + (last.getMemoryUsageAfterGc().get("Tenured Gen").getUsed() < 8 << 20)); // expect: true true 1 true
        System.out.println(memory.getNonHeapMemoryUsage().getUsed() > 0); // expect: true
        boolean before = memory.isVerbose();
        memory.setVerbose(false);
        System.out.println(before + " " + memory.isVerbose()); // expect: false false
    }

    static void runtime() throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        long uptime = runtime.getUptime();
        Thread.sleep(20);
        System.out.println((runtime.getUptime() - uptime >= 19) + " " + (runtime.getStartTime() <= System.currentTimeMillis()));
        // expect: true true
        System.out.println(runtime.getName().startsWith(ProcessHandle.current().pid() + "@")); // expect: true
        System.out.println(runtime.getInputArguments().contains("-Xmx64m")); // expect: true
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount();
        new Late();
        System.out.println(classes.getTotalLoadedClassCount() > loaded); // expect: true

        HotSpotDiagnosticMXBean flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        System.out.println(flags.getVMOption("MaxHeapSize").getValue() + " " + flags.getVMOption("UseTLAB").getValue());
        // expect: 67108864 true
        try { flags.getVMOption("Nonsense"); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
        // expect: VM option "Nonsense" does not exist
    }

    static void server() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (String type : List.of("ClassLoading", "Memory", "OperatingSystem", "Threading", "GarbageCollector,name=MarkSweepCompact")) {
            ObjectName name = new ObjectName("java.lang:type=" + type);
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                server.getAttribute(name, attribute.getName());
            }
        }
        System.out.println(server.getAttribute(new ObjectName("java.lang:type=MemoryPool,name=Metaspace"), "Type"));
        // expect: NON_HEAP
    }

    public static void main(String[] args) throws Exception {
        memory();
        runtime();
        server();
    }
}
