import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static final List<String> CALLEES = List.of("Square", "Circle", "Triangle", "surcharge", "packing", "discount");

    /** For each compilation of price, the callees that -XX:+PrintInlining says were inlined. */
    static List<List<String>> inlined(Run run) {
        List<List<String>> compilations = new ArrayList<>();
        List<String> callees = new ArrayList<>();
        for (String line : run.output().split("\n")) {
            if (!line.contains("@")) {
                callees = new ArrayList<>();
                if (line.contains("Tiles::price") && line.endsWith("bytes)")) {
                    compilations.add(callees);
                }
            } else if (line.endsWith("   inline")) {
                callees.addAll(CALLEES.stream().filter(line::contains).toList());
            }
        }
        return compilations;
    }

    static Events lostBets(Run run) {
        return run.events("Deoptimization").where("method", "Tiles::price");
    }

    static List<Integer> losingOrders(Run run) {
        Events orders = run.events("FrameWord").where("name", "number");
        List<Integer> losing = new ArrayList<>();
        for (Event lost : lostBets(run)) {
            int number = orders.before(lost).count();
            if (!losing.contains(number)) {
                losing.add(number);
            }
        }
        return losing;
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Run base = solution.run("base");
        List<List<String>> inlined = inlined(solution.run("printed"));

        solution.set("inlined", inlined.get(0),
                "The profile has seen one class, and only the branches of the usual orders. The other paths are not compiled.");
        solution.set("losing", losingOrders(base), "An order loses if it has another shape, or takes a branch that the usual orders "
                + "never took. After the third loss the code is given up, and the interpreter makes no bets.");
        Event first = lostBets(base).first();
        solution.number("line", first.number("line_number"), "The bet there was " + first.text("reason") + ".");
        solution.number("cost", Long.parseLong(base.events("FrameWord").where("name", "cost").first().text("value")),
                "The compiled code had multiplied already. The interpreter goes on at the branch, with that product.");
        solution.set("inlined-next", inlined.get(1), "The new code has a path for each branch that has been taken. "
                + "The call of area no longer bets: it tests for each class that has a quarter of the profile.");
        solution.set("losing-two-shapes", losingOrders(solution.run("two-shapes")),
                "With two classes in the profile, the compiler tests for both and calls any other. So only branches can lose.");
        solution.print();
    }
}
