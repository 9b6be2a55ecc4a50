// ThreadMXBean finds a monitor deadlock between two daemon threads.
import java.lang.management.*;
import java.util.*;
import java.util.concurrent.Phaser;

public class DeadlockReport {
    static class Fork {}
    static class Knife {}

    static void diner(String name, Object first, Object second, Phaser both) {
        Thread t = new Thread(() -> { synchronized (first) { both.arriveAndAwaitAdvance(); synchronized (second) { System.out.println("ate"); } } }, name);
        t.setDaemon(true);
        t.start();
    }

    public static void main(String[] args) throws Exception {
        ThreadMXBean mx = ManagementFactory.getThreadMXBean();
        System.out.println(Arrays.toString(mx.findDeadlockedThreads())); // expect: null
        Object fork = new Fork(), knife = new Knife();
        Phaser both = new Phaser(2);
        diner("left", fork, knife, both);
        diner("right", knife, fork, both);
        long[] ids;
        while ((ids = mx.findMonitorDeadlockedThreads()) == null) Thread.sleep(5);
        Arrays.sort(ids);
        for (ThreadInfo i : mx.getThreadInfo(ids))
            System.out.println(i.getThreadName() + " " + i.getThreadState() + " on " + i.getLockInfo().getClassName() + " held by " + i.getLockOwnerName());
        // expect: left BLOCKED on DeadlockReport$Knife held by right
        // expect: right BLOCKED on DeadlockReport$Fork held by left
        System.out.println(mx.findDeadlockedThreads().length); // expect: 2
    }
}
