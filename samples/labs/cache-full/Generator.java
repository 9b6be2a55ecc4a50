import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    /** The size of the code that the question one-in is about. */
    static int wantedBytes(long seed) {
        return 100 * new Dice(~seed).between(20, 90);
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        int kilobytes = 4 * dice.between(16, 28); // The VM would round it up to whole pages.
        int oneIn = dice.between(2, 4);
        int favourites = dice.between(2, 9);

        Problem problem = new Problem(seed,
                List.of("-XX:ReservedCodeCacheSize=" + kilobytes + "k", "-XX:CompileThreshold=100",
                        "-XX:CompileCommand=compileonly,*::serve", "-XX:-UseCodeAging",
                        "-XX:+PrintMethodFlushingStatistics", "-XX:CodeCacheFlushPolicy=none"),
                List.of(kilobytes, oneIn, favourites));
        problem.variant("all", "a full cache gives up all its code", "-XX:CodeCacheFlushPolicy=all");
        problem.variant("oldest", "a full cache disconnects its older half", "-XX:CodeCacheFlushPolicy=oldest");
        problem.fact("The code cache has " + kilobytes + " KB. One small plug-in in " + oneIn + " is kept.");
        problem.fact("The first " + favourites + " of those are the favourites, which go on being called.");

        String whenFull = "break serveRequests, continue, break sweep, continue, events";
        problem.number("free", 1, "How many bytes are free when the compiler stops?").hint(whenFull);
        problem.number("largest-hole", 2, "How many bytes has the largest hole?").hint(whenFull);
        problem.number("asked", 1, "How many bytes did the compiler ask for?").hint(whenFull);
        problem.set("recover", 2, "Under which of the policies none, all and oldest does the compiler restart?")
                .hint("continue to the end of each variant, and read the statistics");
        for (String policy : List.of("all", "oldest")) {
            problem.number(policy + "-recompiles", 2,
                           "Under the policy " + policy + ", how many methods are compiled a second time?")
                    .hint("step --variant " + policy + "; continue, and read the statistics");
        }
        String thinned = "break serveRequests, continue, codecache --all";
        problem.number("hole-plugins", 1, "How many small plug-ins would fit in the largest hole?").hint(thinned);
        problem.number("kept", 2, "How many small plug-ins still have code when the compiler stops?").hint(thinned);
        problem.number("one-in", 2, "What is the least N for which keeping one plug-in in N leaves holes for code of "
                + wantedBytes(seed) + " bytes?").hint(thinned + "; it gives the size of a small one");
        problem.explanation("why", "Which policy would you ship, and what would make it thrash?");
        problem.print();
    }
}
