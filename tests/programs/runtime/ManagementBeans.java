// The management beans for threads, memory and uptime.
// flags: -Xmx64m -Dcourse=cs101
// skip none: it needs a collection
import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

public class ManagementBeans {
    static final Object MONITOR = new Object();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static byte[] ballast;

    static Thread startUntil(Thread.State state, Runnable body) throws InterruptedException {
        Thread thread = new Thread(body);
        thread.start();
        while (thread.getState() != state) {
            Thread.sleep(1);
        }
        return thread;
    }

    static synchronized void threads() throws InterruptedException {
        Thread blocked;
        synchronized (MONITOR) {
            blocked = startUntil(Thread.State.BLOCKED, () -> { synchronized (MONITOR) {} });
            ThreadInfo info = THREADS.getThreadInfo(blocked.getId(), 1);
            System.out.println(info.getThreadState() + " on " + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName());
            // expect: BLOCKED on java.lang.Object of main
            System.out.println(info.getBlockedCount() > 0 && info.getStackTrace().length == 1); // expect: true
            System.out.println(Arrays.stream(THREADS.getAllThreadIds()).anyMatch(id -> id == blocked.getId()));
            // expect: true
            ThreadInfo self = THREADS.getThreadInfo(new long[] {Thread.currentThread().getId()}, true, false)[0];
            System.out.println(Arrays.stream(self.getLockedMonitors()).map(MonitorInfo::getClassName).sorted().toList());
            // expect: [java.lang.Class, java.lang.Object]
        }
        blocked.join();

        LOCK.lock();
        Thread parked = startUntil(Thread.State.WAITING, LOCK::lock);
        ThreadInfo info = THREADS.getThreadInfo(parked.getId());
        System.out.println(info.getLockInfo().getClassName() + " of " + info.getLockOwnerName());
        // expect: java.util.concurrent.locks.ReentrantLock$NonfairSync of main
        System.out.println(THREADS.findDeadlockedThreads() + " " + THREADS.getThreadInfo(Long.MAX_VALUE));
        // expect: null null
        LOCK.unlock();
        System.out.println(THREADS.getPeakThreadCount() > THREADS.getDaemonThreadCount() + 1); // expect: true
        System.out.println(THREADS.getCurrentThreadCpuTime() > 0); // expect: true
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static void memory() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        ballast = new byte[8 << 20];
        MemoryUsage full = memory.getHeapMemoryUsage();
        System.out.println(full.getUsed() >= ballast.length && full.getCommitted() <= full.getMax() && full.getMax() <= 64 << 20);
        // expect: true
        long before = collections();
        ballast = null;
        memory.gc();
        System.out.println(collections() > before && memory.getHeapMemoryUsage().getUsed() < full.getUsed());
        // expect: true
        System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream().anyMatch(pool -> pool.getType() == MemoryType.HEAP));
        // expect: true
    }

    static void runtime() throws InterruptedException {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        long uptime = runtime.getUptime();
        Thread.sleep(20);
        System.out.println(runtime.getUptime() >= uptime + 15 && runtime.getStartTime() <= System.currentTimeMillis());
        // expect: true
        System.out.println(runtime.getInputArguments().contains("-Dcourse=cs101")); // expect: true
    }

    public static void main(String[] args) throws Exception {
        threads();
        memory();
        runtime();
    }
}
