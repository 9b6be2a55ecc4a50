// Producers and consumers on one monitor with wait and notifyAll; contended synchronized methods.
import java.util.*;

public class BoundedBuffer {
    final int[] slots = new int[3];
    int head, size;
    static long sum, squares;

    synchronized void put(int v) throws InterruptedException {
        while (size == slots.length) wait();
        slots[(head + size++) % slots.length] = v;
        notifyAll();
    }
    synchronized int take() throws InterruptedException {
        while (size == 0) wait();
        int v = slots[head];
        head = (head + 1) % slots.length; size--;
        notifyAll();
        return v;
    }
    static synchronized void count(int v) { sum += v; squares += (long) v * v; }

    public static void main(String[] args) throws Exception {
        BoundedBuffer b = new BoundedBuffer();
        List<Thread> ts = new ArrayList<>();
        for (int t = 0; t < 6; t++) {
            int id = t;
            ts.add(new Thread(() -> {
                try { for (int i = 0; i < 2000; i++) if (id < 3) b.put(id * 2000 + i); else count(b.take()); }
                catch (InterruptedException e) { throw new AssertionError(e); }
                for (int i = 0; i < 30000; i++) count(1);
            }));
        }
        ts.forEach(Thread::start);
        for (Thread t : ts) t.join();
        System.out.println(sum + " " + squares + " " + b.size); // expect: 18177000 71982181000 0
        try { b.notify(); } catch (IllegalMonitorStateException e) { System.out.println(e); }
        // expect: java.lang.IllegalMonitorStateException: current thread is not owner
    }
}
