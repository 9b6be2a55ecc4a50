import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static Events attendance(Run run) {
        return run.events("SafepointThread").before(run.events("SafepointEnd").first());
    }

    /** Without main and the JDK's threads. */
    static List<String> workers(Events threads) {
        List<String> names = new ArrayList<>();
        for (String name : threads.texts("thread")) {
            if (name.startsWith("t")) {
                names.add(name);
            }
        }
        Collections.sort(names);
        return names;
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Run base = solution.run("base");
        Events threads = attendance(base);

        solution.set("waited-for", workers(threads.where("was_waited_for", true)),
                "The jobs count and spin run bytecode, so each must reach the poll on its loop's back edge.");
        solution.set("blocked", workers(threads.where("state", "blocked")),
                "The jobs nap, listen and queue left their frames in order before they blocked.");
        List<String> withMain = workers(threads.where("state", "blocked"));
        withMain.add("main");
        solution.nearMiss(withMain, "main is blocked too, but only because it asked for the safepoint. Leave it out.");
        solution.name("busy-but-safe", workers(threads.where("state", "in native")).get(0),
                "The job compress is in native code, which cannot touch the heap without asking the VM.");
        Event end = base.events("SafepointEnd").first();
        solution.name("last", end.text("last_to_arrive").split("\"")[1],
                "Each loop polls within a few bytecodes, so the scheduler decides. It was " + end.text("last_to_arrive")
                        + ".");

        Events crowd = attendance(solution.run("crowd"));
        solution.number("crowd-waited", workers(crowd.where("was_waited_for", true)).size(),
                "As many as before. " + workers(crowd.where("state", "blocked")).size()
                        + " are blocked, and all of those are safe.");
        List<String> runnable = workers(threads);
        runnable.removeAll(workers(threads.where("state", "blocked")));
        solution.set("runnable", runnable, "Those in Java, and also the one in native code, for which the VM does not wait.");
        solution.print();
    }
}
