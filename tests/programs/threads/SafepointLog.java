// The safepoint log says why each thread was or was not waited for, and where the last one stopped.
// skip java: HotSpot's log has no such lines
// jdk: 17 (later libraries ask for a stack through another method)
import java.util.List;

public class SafepointLog {
    static volatile boolean isSpinning;

    static void spin() {
        while (true) isSpinning = true;
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            stopTheWorldWhileSpinning();
            return;
        }
        String vm = ProcessHandle.current().info().command().orElseThrow();
        Process child = new ProcessBuilder(
                vm, "-Xlog:safepoint=debug", "-cp", System.getProperty("java.class.path"), "SafepointLog", "child").start();
        List<String> log = child.inputReader().lines().dropWhile(line -> !line.contains("\"ThreadDump\"")).toList();
        for (String line : log) {
            if (line.matches(".*(\"main\"|\"spinner\"|Cleanup task).*")) {
                System.out.println(line.replaceAll("\\[.*] +|(?<= )\\d+(?= ns| threads| requested)", "").replaceAll(" +", " "));
            }
        }
        // expect: Safepoint requested by "main" for "ThreadDump", threads
        // expect: "main" blocked at java.lang.Thread.dumpThreads (Native Method): not waited for; it asked, and waits for the VM thread
        // expect: "spinner" in Java at SafepointLog.spin (SafepointLog.java:10): waited for, ns; it had to reach a poll
        // expect: Cleanup task "free the stacks of ended threads": ns
        // expect: Cleanup task "mark nmethods": ns
        // expect: Safepoint "ThreadDump", Time since last: ns, Reaching safepoint: ns, Cleanup: ns, At safepoint: ns, Total: ns, Waited for: 1 of threads, Last to arrive: "spinner" at SafepointLog.spin (SafepointLog.java:10)
    }

    static void stopTheWorldWhileSpinning() throws InterruptedException {
        Thread spinner = new Thread(SafepointLog::spin, "spinner");
        spinner.setDaemon(true);
        spinner.start();
        while (!isSpinning) {
            Thread.sleep(1);
        }
        Thread.sleep(300); // lets the library's own threads settle
        spinner.getStackTrace();
    }
}
