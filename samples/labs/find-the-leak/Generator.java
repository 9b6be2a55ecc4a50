import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    static final int ROUNDS = 6;

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        int traffic = dice.between(100_000, 999_999);
        int samples = 16 * dice.between(6, 10);

        Problem problem = new Problem(seed,
                List.of("-Xint", "-XX:+PrintLeakReport", "-XX:AllocationSampleInterval=2k",
                        "-XX:LeakSampleCount=" + samples),
                List.of(ROUNDS, traffic));
        problem.variant("longer", "three times as many rounds", List.of(3 * ROUNDS, traffic));
        problem.studentVariant("fixed", "the base run, with your Server.java");
        problem.fact("The shop runs " + ROUNDS + " rounds of traffic number " + traffic + ". The profiler keeps "
                + samples + " samples of old objects.");

        String compare = "continue to the leak report, then again with step --variant longer; see what grew";
        problem.name("leak", 3, "Which field holds the leak? Write it as Class.field.").hint(compare);
        problem.name("cache", 2, "Which field holds much memory, but is innocent? Write it as Class.field.")
                .hint(compare);
        problem.number("growth", 1, "By how many bytes does the live heap grow in the last round?")
                .hint("continue to the end, and subtract the last two figures for live bytes");
        problem.check("fix", 4, "With your Server.java, the output is unchanged and the live heap is flat.")
                .hint("step --variant fixed; continue, and read the live bytes");
        problem.explanation("why", "How did you tell the leak from the cache, and why does your fix hold?");
        problem.print();
    }
}
