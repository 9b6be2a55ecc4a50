// A pool's threads outlive their tasks, and so does all that a task leaves in a ThreadLocal.
//   ./dev run -XX:+PrintLeakReport samples/leaks/ThreadLocalLeak.java
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class ThreadLocalLeak {
    static final ThreadLocal<List<char[]>> auditTrail = ThreadLocal.withInitial(ArrayList::new);

    static void serve() {
        auditTrail.get().add(new char[2000]);
        // The leak: a task should end with auditTrail.remove().
    }

    static Thread newDaemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2, ThreadLocalLeak::newDaemon);
        for (int task = 0; task < 1000; task++) pool.submit(ThreadLocalLeak::serve).get();
        System.out.println("served"); // expect: served
    }
}
