// A loader that is not parallel capable gives up its lock in loadClass, while a second thread wants the same class.
import java.util.concurrent.CountDownLatch;

public class WaitingLoader extends ClassLoader {
    final CountDownLatch asked = new CountDownLatch(1);
    int requests;

    @Override
    public synchronized Class<?> loadClass(String name) throws ClassNotFoundException {
        if (name.equals("Again")) return Class.forName(name, false, this);
        notifyAll();
        if (++requests == 1) {
            asked.countDown();
            try {
                wait(); // For the second thread, or for the VM if that keeps the second thread out.
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        return super.loadClass(name);
    }

    void find(String name) {
        try {
            Class.forName(name, false, this);
        } catch (ClassNotFoundException | ClassCircularityError e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        WaitingLoader loader = new WaitingLoader();
        Thread first = new Thread(() -> loader.find("WaitingLoader"));
        first.start();
        loader.asked.await();
        Thread.currentThread().interrupt();
        synchronized (loader) {
            loader.find("WaitingLoader");
            System.out.println(Thread.holdsLock(loader) + " " + Thread.interrupted()); // expect: true true
        }
        first.join();
        // Later releases let both threads in.
        System.out.println(loader.requests == (Runtime.version().feature() == 17 ? 1 : 2)); // expect: true

        loader.find("Again"); // expect: java.lang.ClassCircularityError: Again
    }
}
