// The JDK's own tools, run against this very process. -Dtools.home=JDK takes them from another JDK.
// flags: -XX:NativeMemoryTracking=summary -XX:+DisableExplicitGC -Xmx128m -Dgreeting=hello
// flags gc-stress: -XX:GCALotInterval=20000
// args: first second
// skip none: it needs a collection
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class JdkTools {
    static final String HOME = System.getProperty("tools.home", System.getProperty("java.home"));
    static final long PID = ProcessHandle.current().pid();

    static class Marker {}

    static Marker[] markers = new Marker[1000];
    static ByteBuffer buffer;

    static String run(String line) throws Exception {
        List<String> words = new ArrayList<>(List.of(line.replace("PID", "" + PID).split(" ")));
        words.set(0, HOME + "/bin/" + words.get(0));
        Process tool = new ProcessBuilder(words).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes());
        return output + "\nstatus " + tool.waitFor();
    }

    // Prints the pattern's group, or everything if the pattern is absent.
    static void show(String output, String pattern) {
        Matcher match = Pattern.compile(pattern, Pattern.MULTILINE).matcher(output);
        System.out.println(match.find() ? match.group(1) : output);
    }

    static void identity() throws Exception {
        String listing = run("jps -m -v");
        show(listing, "^" + PID + " (\\S+ \\S+ \\S+) .*-Dgreeting=hello"); // expect: JdkTools first second
        System.setProperty("late", "caf\u00e9");
        String information = run("jinfo PID");
        show(information, "^late=(.*)"); // expect: caf\u00E9
        show(information, "(-XX:MaxHeapSize=\\d+)"); // expect: -XX:MaxHeapSize=134217728
        show(information, "^java_command: (.*)"); // expect: JdkTools first second
        show(run("jinfo -flag DisableExplicitGC PID"), "(.+)"); // expect: -XX:+DisableExplicitGC
        show(run("jcmd PID VM.uptime"), "^\\d+\\.\\d{3} (s)$"); // expect: s
        show(run("jcmd PID help"), "^(GC.heap_info)$"); // expect: GC.heap_info
        show(run("jcmd PID No.such_command"), "^(status \\d+)"); // expect: status 1
    }

    static void nativeMemory() throws Exception {
        // HotSpot refuses it too, but with status 0.
        String refusal = run("jcmd PID VM.native_memory scale=TB");
        boolean isCortado = System.getProperty("java.vm.name").equals("cortado");
        show(refusal, "(Incorrect scale)(?s:.*)status " + (isCortado ? 1 : 0)); // expect: Incorrect scale
        show(run("jcmd PID VM.native_memory baseline"), "^(Baseline) "); // expect: Baseline
        buffer = ByteBuffer.allocateDirect(48 << 20);
        show(run("jcmd PID VM.native_memory summary.diff scale=MB"),
                "Other \\(reserved=.*committed=\\d+MB (\\+\\d+MB)"); // expect: +48MB
    }

    static void heap() throws Exception {
        for (int i = 0; i < markers.length; i++) markers[i] = new Marker();
        String markerCount = "^ *\\d+: +(\\d+) +\\d+ +JdkTools\\$Marker$";
        show(run("jmap -histo PID"), markerCount); // expect: 1000
        java.util.Arrays.fill(markers, 300, markers.length, null);
        String live = run("jmap -histo:live PID");
        show(live, markerCount); // expect: 300
        show(live, " java.lang.String \\((java.base)@"); // expect: java.base

        var weak = new java.lang.ref.WeakReference<>(markers);
        markers = null;
        run("jcmd PID GC.run");
        System.out.println(weak.get()); // expect: null
    }

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void deadlock() throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        Thread left;
        Thread right;
        synchronized (monitor) {
            left = daemon("left", () -> {
                lock.lock();
                while (!lock.hasQueuedThreads()) sleep();
                synchronized (monitor) {}
            });
            while (!lock.isLocked()) sleep();
            right = daemon("right", () -> {
                synchronized (monitor) {
                    lock.lock();
                }
            });
        }
        while (left.getState() != Thread.State.BLOCKED || right.getState() != Thread.State.WAITING) sleep();
    }

    static void sleep() {
        java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
    }

    static void threads() throws Exception {
        deadlock();
        String dump = run("jstack -l PID");
        show(dump, "^(Found 1 deadlock)"); // expect: Found 1 deadlock
        show(dump, "^\\t- <0x\\w+> \\(a .*\\.locks\\.(\\S+)\\)"); // expect: ReentrantLock$NonfairSync
        show(dump, "at (JdkTools.threads)\\("); // expect: JdkTools.threads
    }

    // Programs that tidy /tmp do this to a VM that has run for days.
    static void lostSocket() throws Exception {
        Files.delete(Path.of("/tmp/.java_pid" + PID));
        show(run("jcmd PID VM.version"), "^(JDK) \\d+"); // expect: JDK
    }

    public static void main(String[] args) throws Exception {
        identity();
        nativeMemory();
        heap();
        threads();
        lostSocket();
    }
}
