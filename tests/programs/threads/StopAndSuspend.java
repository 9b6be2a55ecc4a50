// Thread.stop on a running, a sleeping and a waiting thread; suspend and resume.
// jdk: 17 (later libraries cannot stop or suspend a thread)
public class StopAndSuspend {
    interface Body { void run() throws InterruptedException; }

    static final Object LOCK = new Object();
    static volatile boolean started;
    static volatile long progress;

    static Thread start(Thread.State state, Body body) throws InterruptedException {
        started = false;
        Thread thread = new Thread(() -> {
            try {
                synchronized (LOCK) {
                    started = true;
                    body.run();
                }
            } catch (ThreadDeath | InterruptedException e) {
                System.out.println(e.getClass().getSimpleName() + ", locked: " + Thread.holdsLock(LOCK));
                // expect: ThreadDeath, locked: false
                // expect: ThreadDeath, locked: false
            }
        });
        thread.start();
        while (!started || thread.getState() != state) {
            Thread.sleep(1);
        }
        return thread;
    }

    static void stop(Thread thread) throws InterruptedException {
        thread.stop();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        stop(start(Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE)));
        stop(start(Thread.State.WAITING, LOCK::wait));

        Thread counter = start(Thread.State.RUNNABLE, () -> { while (true) progress++; });
        counter.suspend();
        long frozen = progress;
        System.gc();
        Thread.sleep(20);
        System.out.println("frozen: " + (progress == frozen));
        // expect: frozen: true
        // expect: ThreadDeath, locked: false
        counter.resume();
        while (progress == frozen) {
            Thread.sleep(1);
        }
        stop(counter);
    }
}
