import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    /** The cache is full by then. */
    static final int SETTLED_ROUND = 3;
    /** Less than any leaked request, so that a fix may keep a counter or two. */
    static final int SLACK = 256;

    static Solution solution;

    static long heldBy(Run run, String holder) {
        return run.events("LeakSuspect").where("holder", holder).sum("estimated_size");
    }

    /** The two of the server's fields that come first in the report. */
    static List<String> largestHolders(Run run) {
        List<String> holders = new ArrayList<>(new LinkedHashSet<>(run.events("LeakSuspect").texts("holder")));
        holders.removeIf(holder -> !holder.startsWith("Server."));
        return holders.subList(0, 2);
    }

    static String describeGrowth(Run base, Run longer, String holder) {
        return "It holds about " + heldBy(base, holder) / 1024 + " KB, and " + heldBy(longer, holder) / 1024
                + " KB after three times as many rounds.";
    }

    static Events rounds(Run run) {
        return run.events("CollectionEnd").where("cause", "VM.collect()");
    }

    static long growthSince(int round, Events rounds) {
        return rounds.last().number("used_after") - rounds.get(round - 1).number("used_after");
    }

    /** Shop prints it last, so whatever the student's server prints makes no difference. */
    static String checksum(Run run) {
        String rest = run.output().substring(Math.max(run.output().lastIndexOf("Checksum of all replies"), 0));
        return rest.split("\n")[0];
    }

    static long allocated(Run run) {
        return run.events("ThreadAllocation").where("thread", "main").last().number("allocated");
    }

    /**
     * A fix may spare the failed requests their memory, which is what leaked. At least as many requests of that kind
     * succeed, so a server that stores none of them allocates less by twice the leak or more.
     */
    static boolean storesRequests(Run base, Run fixed) {
        long leaked = Generator.ROUNDS * growthSince(Generator.ROUNDS - 1, rounds(base));
        return allocated(base) - allocated(fixed) < leaked * 3 / 2;
    }

    static void checkFix(Run base, Run fixed) {
        if (fixed.status() != 0) {
            solution.check("fix", false, "Your program did not compile, or did not run to its end.");
        } else if (!checksum(fixed).equals(checksum(base))) {
            solution.check("fix", false, "The checksum has changed, so some reply is not what it was.");
        } else if (rounds(fixed).count() != Generator.ROUNDS || fixed.events("ThreadAllocation").count() == 0) {
            solution.check("fix", false, "Only Shop.java may call VM.collect or VM.markStart, or end the run.");
        } else if (!storesRequests(base, fixed)) {
            solution.check("fix", false, "The server must still store the requests that succeed, and fill its cache.");
        } else {
            boolean isFlat = growthSince(SETTLED_ROUND, rounds(fixed)) <= SLACK;
            solution.check("fix", isFlat,
                    isFlat ? "The output is unchanged, and the live heap is flat."
                           : "The live heap still grows after round " + SETTLED_ROUND + ".");
        }
    }

    /** The first return after the map is filled is the one that forgets to empty it. */
    static String repaired(String source, String field) {
        int earlyReturn = source.indexOf("return", source.indexOf(field + ".put("));
        return source.substring(0, earlyReturn) + field + ".remove(id);\n            " + source.substring(earlyReturn);
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        Run base = solution.run("base");
        Run longer = solution.run("longer");

        // The leak may be the smaller of the two, but it is the one that grows with the rounds.
        List<String> suspects = largestHolders(base);
        suspects.sort(Comparator.comparingDouble(holder -> (double) heldBy(longer, holder) / heldBy(base, holder)));
        String cache = suspects.get(0);
        String leak = suspects.get(1);
        solution.name("leak", leak, describeGrowth(base, longer, leak) + " A request that fails is never removed.");
        solution.name("cache", cache, describeGrowth(base, longer, cache) + " It never has more than 100 entries.");
        solution.number("growth", growthSince(Generator.ROUNDS - 1, rounds(base)),
                "Each failed request leaves an array, its key and an entry of the map.");
        checkFix(base, solution.run("fixed"));
        solution.fix("Server.java", repaired(solution.source("Server.java"), leak.substring("Server.".length())));
        solution.print();
    }
}
