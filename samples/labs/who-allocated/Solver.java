import java.io.IOException;
import java.util.List;
import lab.Dice;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static long allocatedBy(Run run, String thread) {
        return run.events("ThreadAllocation").where("thread", thread).first().number("allocated");
    }

    static long weightOfSite(Run run, String site) {
        long weight = 0;
        for (Event sample : run.events("AllocationSample")) {
            if (sample.text("site").contains("." + site + "(")) {
                weight += sample.number("weight");
            }
        }
        return weight;
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        List<String> cast = Generator.castThreads(new Dice(solution.seed()));
        Run base = solution.run("base");

        long exact = allocatedBy(base, cast.get(1));
        solution.number("exact", exact, "It is the thread's rounds, times two arrays, times their size.");
        String ended = base.events("ThreadEnd").first().text("name");
        solution.number("missed", allocatedBy(base, ended), ended + " has ended, so the tool does not ask it.");

        Events tlabs = base.events("AllocationInNewTlab").before(base.events("CollectionStart").first());
        solution.number("eden-used", base.events("YoungGenerationChange").first().number("eden_before"),
                "A TLAB counts in full once it is claimed, even if its thread has ended. There are " + tlabs.count()
                        + ", of " + tlabs.first().number("tlab_size") + " bytes.");

        Events samples = base.events("AllocationSample").where("thread", cast.get(1));
        solution.number("sampled", samples.sum("weight"),
                "There are " + samples.count() + " samples. The " + (exact - samples.sum("weight"))
                        + " bytes after the last point are in none of them.");

        Run atRefills = solution.run("at-refills");
        long left = weightOfSite(atRefills, "left");
        long right = weightOfSite(atRefills, "right");
        solution.name("blamed", left > right ? "left" : "right",
                "left gets " + left + " bytes and right " + right
                        + ". A TLAB holds an even number of arrays, so the same site begins every one.");

        long tlabSize = tlabs.first().number("tlab_size");
        solution.number("tlabs", (exact + tlabSize - 1) / tlabSize, "Its bytes over the size of a TLAB, rounded up.");
        long inArrays = tlabs.first().number("size");
        for (String thread : Generator.THREADS) {
            inArrays += allocatedBy(base, thread);
        }
        solution.number("unused", base.events("YoungGenerationChange").first().number("eden_before") - inArrays,
                "The arrays take " + inArrays + " bytes. The rest is what the four threads left of their last TLABs.");
        solution.print();
    }
}
