// ThreadMXBean knows only platform threads.
// jdk: 21 25
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class VirtualThreadBeans {
    static final CountDownLatch bothHoldOne = new CountDownLatch(2);

    static Thread lockBoth(Lock first, Lock second) {
        return Thread.ofVirtual().name("virtual").start(() -> {
            first.lock();
            bothHoldOne.countDown();
            while (bothHoldOne.getCount() > 0) Thread.yield();
            second.lock();
        });
    }

    public static void main(String[] args) throws Exception {
        Lock left = new ReentrantLock();
        Lock right = new ReentrantLock();
        Thread[] threads = {lockBoth(left, right), lockBoth(right, left)};
        for (Thread thread : threads) {
            while (thread.getState() != Thread.State.WAITING) Thread.sleep(1);
        }
        var bean = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long id = threads[0].threadId();
        long[] ids = {id, Thread.currentThread().threadId()};

        System.out.println(bean.getThreadInfo(id)); // expect: null
        System.out.println(bean.getThreadInfo(ids, true, true)[0]); // expect: null
        System.out.println(bean.getThreadInfo(ids)[1].getThreadName()); // expect: main
        System.out.println(bean.getThreadCpuTime(id) + " " + bean.getThreadUserTime(ids)[0]); // expect: -1 -1
        System.out.println(bean.getThreadAllocatedBytes(id)); // expect: -1
        System.out.println(Arrays.stream(bean.getAllThreadIds()).anyMatch(each -> each == id)); // expect: false
        System.out.println(Arrays.stream(bean.dumpAllThreads(false, false))
                .anyMatch(info -> info.getThreadName().equals("virtual"))); // expect: false
        System.out.println(bean.findDeadlockedThreads()); // expect: null
    }
}
