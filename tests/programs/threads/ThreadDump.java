// SIGQUIT prints each thread with its locks, and the deadlocks. The program runs a copy of itself to read that.
// skip later-java: it adds the operating system's id to each thread
import java.io.BufferedReader;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadDump {
    static final class Fork {}

    static final class Bell {}

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            getStuck();
            return;
        }
        String vm = ProcessHandle.current().info().command().orElseThrow();
        Process child = new ProcessBuilder(vm, "-cp", System.getProperty("java.class.path"), "ThreadDump", "child").start();
        try (BufferedReader output = child.inputReader()) {
            output.readLine();
            new ProcessBuilder("sh", "-c", "kill -QUIT " + child.pid()).start().waitFor();
            printOwnThreads(output);
        } finally {
            child.destroyForcibly();
        }
        // expect: "waiter" daemon prio=5 in Object.wait()
        // expect: java.lang.Thread.State: WAITING (on object monitor)
        // expect: - waiting on <> (a ThreadDump$Bell)
        // expect: - locked <> (a ThreadDump$Bell)
        // expect: "left" daemon prio=5 waiting for monitor entry
        // expect: java.lang.Thread.State: BLOCKED (on object monitor)
        // expect: - waiting to lock <> (a ThreadDump$Fork)
        // expect: "right" daemon prio=5 waiting on condition
        // expect: java.lang.Thread.State: WAITING (parking)
        // expect: - parking to wait for  <> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)
        // expect: - locked <> (a ThreadDump$Fork)
        // expect: which is held by "right"
        // expect: which is held by "left"
        // expect: Found 1 deadlock.
    }

    /** Leaves out frames, addresses and times. */
    static void printOwnThreads(BufferedReader dump) throws Exception {
        boolean isOwnThread = false;
        String line;
        do {
            line = dump.readLine().strip();
            if (line.startsWith("\"")) {
                isOwnThread = line.matches("\"(waiter|left|right)\" #.*");
            }
            boolean isDetail = line.matches("(\"|- |java.lang.Thread.State).*");
            if (isOwnThread && isDetail || line.matches("which is held.*|Found \\d.*")) {
                System.out.println(line.replaceAll(" #\\d+| os_prio.*nid=\\w+|  ?\\[0x\\w+]|0x\\p{XDigit}{16}", ""));
            }
        } while (!line.matches("Found \\d.*"));
    }

    static void getStuck() throws Exception {
        Object bell = new Bell();
        Object fork = new Fork();
        ReentrantLock knife = new ReentrantLock();
        Thread waiter = start("waiter", () -> {
            synchronized (bell) {
                bell.wait();
            }
        });
        Thread left = start("left", () -> {
            knife.lock();
            while (!knife.hasQueuedThreads()) {
                Thread.sleep(1);
            }
            synchronized (fork) {
                knife.unlock();
            }
        });
        Thread right = start("right", () -> {
            while (!knife.isLocked()) {
                Thread.sleep(1);
            }
            synchronized (fork) {
                knife.lock();
            }
        });
        while (waiter.getState() != Thread.State.WAITING || left.getState() != Thread.State.BLOCKED
                || right.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        System.out.println("stuck");
        System.in.read();
    }

    interface Body {
        void run() throws InterruptedException;
    }

    static Thread start(String name, Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
