// What ThreadMXBean says about threads that hold locks, wait for them and use the processor.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadBean {
    static final com.sun.management.ThreadMXBean BEAN =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

    static class Door {}

    static final Door door = new Door();
    static final ReentrantLock lock = new ReentrantLock();
    static Object kept;

    static Thread start(String name, Runnable body, Thread.State until) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != until) Thread.yield();
        return thread;
    }

    static void lockThenEnter() {
        lock.lock();
        synchronized (door) { lock.unlock(); }
    }

    static ThreadInfo info(Thread thread) { return BEAN.getThreadInfo(new long[] {thread.getId()}, true, true)[0]; }

    static void locks() throws Exception {
        BEAN.setThreadContentionMonitoringEnabled(true);
        Thread blocked;
        synchronized (door) {
            blocked = start("blocked", ThreadBean::lockThenEnter, Thread.State.BLOCKED);
            Thread.sleep(30);
            ThreadInfo info = info(blocked);
            System.out.println(info.getThreadState() + " on " + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName());
            // expect: BLOCKED on ThreadBean$Door of main
            System.out.println(info.getStackTrace()[0].getMethodName() + " " + info.getLockedSynchronizers()[0].getClassName());
            // expect: lockThenEnter java.util.concurrent.locks.ReentrantLock$NonfairSync
            System.out.println((info.getBlockedCount() >= 1) + " " + (info.getBlockedTime() >= 20)); // expect: true true
            MonitorInfo held = info(Thread.currentThread()).getLockedMonitors()[0];
            System.out.println(held.getClassName() + " in " + held.getLockedStackFrame().getMethodName()); // expect: ThreadBean$Door in locks
            System.out.println(BEAN.getThreadInfo(blocked.getId()).getStackTrace().length + " "
                + BEAN.getThreadInfo(blocked.getId(), 1).getStackTrace().length); // expect: 0 1
            System.out.println(BEAN.dumpAllThreads(true, false, 0).length == BEAN.getThreadCount()); // expect: true
            System.out.println(BEAN.findDeadlockedThreads()); // expect: null
        }
        blocked.join();
        long gone = blocked.getId();
        System.out.println(BEAN.getThreadInfo(gone) + " " + info(blocked)); // expect: null null
        BEAN.setThreadContentionMonitoringEnabled(false);
        System.out.println(info(Thread.currentThread()).getWaitedTime()); // expect: -1
    }

    static void deadlock() {
        CountDownLatch go = new CountDownLatch(1);
        start("first", () -> {
            synchronized (door) {
                try { go.await(); } catch (InterruptedException e) { return; }
                lock.lock();
            }
        }, Thread.State.WAITING);
        start("second", ThreadBean::lockThenEnter, Thread.State.BLOCKED);
        go.countDown();
        long[] ids;
        while ((ids = BEAN.findDeadlockedThreads()) == null) Thread.yield();
        TreeSet<String> cycle = new TreeSet<>();
        for (ThreadInfo info : BEAN.getThreadInfo(ids)) cycle.add(info.getThreadName() + " needs " + info.getLockOwnerName());
        System.out.println(cycle + " " + BEAN.findMonitorDeadlockedThreads());
        // expect: [first needs second, second needs first] null
    }

    static void counters() throws Exception {
        long difference = 0;
        for (int round = 0; round < 2; round++) {
            long before = BEAN.getCurrentThreadAllocatedBytes();
            kept = new long[1000];
            difference = BEAN.getCurrentThreadAllocatedBytes() - before;
        }
        System.out.println(difference); // expect: 8016
        long[] ids = {Thread.currentThread().getId(), 1_000_000};
        long[] sizes = BEAN.getThreadAllocatedBytes(ids);
        System.out.println((sizes[0] > 8000) + " " + sizes[1]); // expect: true -1
        BEAN.setThreadAllocatedMemoryEnabled(false);
        System.out.println(BEAN.getCurrentThreadAllocatedBytes()); // expect: -1

        while (BEAN.getCurrentThreadUserTime() == 0) Thread.onSpinWait();
        long[] times = BEAN.getThreadCpuTime(ids);
        System.out.println((times[0] > 0) + " " + times[1] + " " + BEAN.getThreadUserTime(ids)[1]); // expect: true -1 -1

        long started = BEAN.getTotalStartedThreadCount();
        int live = BEAN.getThreadCount();
        int daemons = BEAN.getDaemonThreadCount();
        BEAN.resetPeakThreadCount();
        start("parked", () -> { while (true) java.util.concurrent.locks.LockSupport.park(); }, Thread.State.WAITING);
        System.out.println((BEAN.getTotalStartedThreadCount() - started) + " " + (BEAN.getThreadCount() - live) + " "
            + (BEAN.getDaemonThreadCount() - daemons) + " " + (BEAN.getPeakThreadCount() - live)); // expect: 1 1 1 1
    }

    public static void main(String[] args) throws Exception {
        locks();
        deadlock();
        counters();
    }
}
