import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import lab.Event;
import lab.Run;
import lab.Solution;

public class Solver {
    static int recompiles(Run run) {
        List<String> methods = run.events("Compilation").where("succeeded", true).texts("method");
        return methods.size() - new HashSet<>(methods).size();
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        List<Run> runs = List.of(solution.run("base"), solution.run("all"), solution.run("oldest"));
        Event full = runs.get(0).events("CodeCacheFull").first();
        long small = runs.get(0).events("NmethodStateChange").first().number("size");

        solution.number("free", full.number("unallocated_capacity"),
                full.number("method_count") + " small nmethods of " + small + " bytes are left in a cache of "
                        + full.number("code_cache_max_capacity") + ".");
        solution.number("largest-hole", full.number("largest_hole"),
                "Only holes that touch merge, so it is " + full.number("largest_hole") / small + " x " + small
                        + " bytes.");
        solution.number("asked", full.number("asked"), "That is the code of Large.serve, which must be in one piece.");

        List<String> recovering = new ArrayList<>();
        for (Run run : runs) {
            if (run.events("CompilerRestart").count() > 0) {
                recovering.add(run.events("CodeCacheFull").first().text("policy"));
            }
        }
        solution.set(
                "recover", recovering, "A hole can grow only if working code goes, and the policy none gives up none.");
        solution.number("all-recompiles", recompiles(runs.get(1)),
                "The favourites lose their code with the rest, and soon are hot again. Nobody calls the others.");
        solution.number("oldest-recompiles", recompiles(runs.get(2)),
                "The favourites are the oldest, but they are only disconnected, and their next call reconnects them.");

        solution.number("hole-plugins", full.number("largest_hole") / small,
                "A hole is what lay between two plug-ins that are kept.");
        solution.number("kept", full.number("method_count"), "Plug-in 0 is kept, then one in N, and also the very last.");
        long needed = (Generator.wantedBytes(solution.seed()) + small - 1) / small;
        solution.number("one-in", needed + 1,
                "The hole must be as large as " + needed + " small nmethods of " + small + " bytes, and then one is kept.");
        solution.print();
    }
}
