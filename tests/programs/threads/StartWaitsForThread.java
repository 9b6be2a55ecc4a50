// Thread.start returns only after the new thread has been on a processor, which keeps threads in the order of their starts.
// skip seeded: the seed chooses the order
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.Semaphore;

public class StartWaitsForThread {
    public static void main(String[] args) throws InterruptedException {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Semaphore leave = new Semaphore(0);
        int unborn = 0;
        for (int round = 0; round < 50; round++) {
            Thread thread = new Thread(leave::acquireUninterruptibly);
            thread.start();
            if (bean.getThreadCpuTime(thread.getId()) <= 0) {
                unborn++;
            }
            leave.release();
            thread.join();
        }
        System.out.println(unborn); // expect: 0
    }
}
