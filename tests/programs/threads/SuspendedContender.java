// A thread that is suspended while it queues for a monitor neither takes it nor holds up the queue.
// jdk: 17 (later libraries cannot stop or suspend a thread)
public class SuspendedContender {
    static final Object lock = new Object();

    @SuppressWarnings("removal")
    public static void main(String[] args) throws InterruptedException {
        Thread[] contenders = new Thread[3];
        synchronized (lock) {
            for (int i = 0; i < contenders.length; i++) {
                contenders[i] = queue(i == 1 ? "free" : "resumed");
            }
            contenders[0].suspend();
            contenders[2].suspend();
        }
        contenders[1].join(); // expect: free
        contenders[0].resume(); // expect: resumed
        contenders[2].resume(); // expect: resumed
    }

    static Thread queue(String message) throws InterruptedException {
        Thread thread = new Thread(() -> {
            synchronized (lock) {
                System.out.println(message);
            }
        });
        thread.start();
        while (thread.getState() != Thread.State.BLOCKED) {
            Thread.sleep(1);
        }
        return thread;
    }
}
