import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static final int CROWD = 12;

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> jobs = new ArrayList<>(List.of("count", "spin", "nap", "listen", "queue", "compress"));
        jobs.add(dice.pick(List.of("count", "spin", "nap")));
        jobs.add(dice.pick(List.of("count", "listen", "queue")));
        jobs = dice.shuffled(jobs);
        List<String> crowd = new ArrayList<>(jobs);
        crowd.addAll(Collections.nCopies(CROWD, "queue"));

        Problem problem = new Problem(seed, List.of("-Xint"), jobs);
        problem.variant("crowd", CROWD + " more threads queue for the lock", crowd);
        problem.fact("The jobs of t1 to t" + jobs.size() + " are " + Words.list(jobs) + ".");
        problem.fact("The questions are about those threads, at the safepoint for System.gc().");

        String request = "break stopTheWorld, continue, phase";
        problem.set("waited-for", 3, "Which threads must the VM wait for?").hint(request + "; look for NOT YET");
        problem.set("blocked", 2, "Which threads are safe because they are blocked?").hint(request + ", threads");
        problem.name("busy-but-safe", 1, "Which thread can go on using a processor all through the safepoint?")
                .hint(request + ", threads");
        problem.name("last", 2, "Which thread is the last to arrive?").hint(request + "; go on with phase");
        problem.number("crowd-waited", 2, "In the variant crowd, how many threads must the VM wait for?")
                .hint("step --variant crowd; " + request);
        problem.set("runnable", 2, "Which threads would a thread dump call RUNNABLE?")
                .hint(request + ", threads; Java's states do not tell bytecode from native code");
        problem.explanation("why", "A thread dump after a long pause shows 200 blocked threads. Are they to blame?");
        problem.print();
    }
}
