// What a thread allocated is in the total as soon as the thread has been joined.
// skip java: for a moment, HotSpot counts an ending thread neither as alive nor as ended
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

public class BytesOfEndedThreads {
    static Object sink;

    public static void main(String[] args) throws Exception {
        ThreadMXBean bean = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int counted = 0;
        for (int i = 0; i < 50; i++) {
            long before = bean.getTotalThreadAllocatedBytes();
            Thread worker = new Thread(() -> sink = new byte[500_000]);
            worker.start();
            worker.join();
            if ((bean.getTotalThreadAllocatedBytes() - before) / 500_000 == 1) counted++;
        }
        System.out.println(counted); // expect: 50
    }
}
