// A thread's CPU time is its ticks, and with FreeJdkCode only the program's bytecodes count.
// flags: -XX:Seed=1 -XX:+FreeJdkCode -Xint
// skip java: it counts ticks
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

public class TicksAreBytecodes {
    public static void main(String[] args) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        // A round is iload, iload, if_icmpge, iload, invokestatic, pop, iinc and goto.
        System.out.println(ticksFor(threads, 1000) - ticksFor(threads, 0)); // expect: 8000
    }

    static long ticksFor(ThreadMXBean threads, int rounds) {
        long start = threads.getCurrentThreadCpuTime();
        for (int i = 0; i < rounds; i++) {
            Integer.toString(i);
        }
        return threads.getCurrentThreadCpuTime() - start;
    }
}
