import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;
import lab.Words;

public class Solver {
    static final List<String> FATES = List.of("stayed", "moved", "freed");
    static final List<String> REASONS =
            List.of("The object is old, and a young collection leaves old objects where they are.",
                    "Another reference leads the collector to the object, but nobody corrects this slot.",
                    "This slot was the only way to the object.");

    static Solution solution;

    static void answerWithFate(String variant) throws IOException {
        int fate = FATES.indexOf(solution.run(variant).events("RootOmitted").first().text("fate"));
        solution.choice(variant, fate, REASONS.get(fate));
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        Run base = solution.run("base");
        Event collection = base.events("YoungSurvivors").first();
        Events references = base.events("FrameWord").where("method", "Moves.hold").where("type", "ref");

        List<String> changed = new ArrayList<>();
        List<String> moves = new ArrayList<>();
        for (Event before : references.before(collection)) {
            String name = before.text("name");
            String address = references.where("name", name).last().text("value");
            if (!address.equals(before.text("value"))) {
                changed.add(name);
                moves.add(name + " " + before.text("value") + " -> " + address);
            }
        }
        solution.set("changed", changed, "Each slot that refers to a young object changes: " + Words.list(moves) + ".");
        solution.number("copied", collection.number("objects"),
                "Each young Node that can be reached is copied just once. The dead array is not.");

        answerWithFate("omit-1");
        Event use = solution.run("omit-1").events("StaleReference").first();
        solution.number("omit-1-line", use.number("line"),
                "The collection itself goes well. This line is the first to read " + use.text("variable")
                        + " afterwards.");
        answerWithFate("omit-2");
        solution.print();
    }
}
