import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        // Many times the longest turn, so that the other threads have long arrived when this loop ends.
        int rounds = 1000 * dice.between(300, 900);
        List<String> loops = dice.shuffled(List.of("parity", "harmonic", "wander"));
        loops.set(dice.between(0, 2), dice.pick(List.of("sum", "hash", "squares")));
        List<Object> arguments = new ArrayList<>(loops);
        arguments.add(0, rounds);

        // Only what the program asks for is compiled.
        Problem problem =
                new Problem(seed, List.of("-XX:CompileThreshold=1000000", "-XX:-UseCountedLoopSafepoints"), arguments);
        problem.variant("polls", "counted loops poll too", "-XX:+UseCountedLoopSafepoints");
        problem.fact("t1, t2 and t3 run the loops " + Words.list(loops) + ", each with n = " + rounds + ".");

        String arrivals = "break stopTheWorld, continue, then phase until a thread was the last";
        problem.name("late-thread", 2, "Which thread is the last to reach the safepoint for System.gc()?")
                .hint(arrivals);
        problem.name("late-method", 1, "Which method keeps it from polling?").hint(arrivals + "; threads");
        problem.number("delay", 2, "After how many ticks does that thread arrive?").hint(arrivals);
        problem.number("polls-delay", 2, "In the variant polls, after how many ticks does the last thread arrive?")
                .hint("step --variant polls; " + arrivals);
        problem.number("poll-cost", 2,
                       "How many more ticks does one call of the late method take in the variant polls?")
                .hint("break mark, continue, in both runs; compare what the program prints");
        problem.explanation("why", "Propose a way to have both a short delay and cheap loops.");
        problem.print();
    }
}
