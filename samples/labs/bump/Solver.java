import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static Solution solution;
    static List<Integer> sizes;

    /** After the final collection the JDK shuts down, and allocates too. */
    static Events decisions(Run run, String decision) {
        Event end = run.events("CollectionStart").first();
        return run.events("SlowAllocation").before(end).where("decision", decision);
    }

    static int arrayNumber(Event decision) {
        return sizes.indexOf((int) decision.number("request")) + 1;
    }

    static void answerWithArrays(String question, Events decisions, String rule) {
        List<Integer> arrays = new ArrayList<>();
        StringBuilder reasoning = new StringBuilder(rule);
        for (Event decision : decisions) {
            arrays.add(arrayNumber(decision));
            reasoning.append(" Array " + arrayNumber(decision) + " needs " + decision.number("request")
                    + " bytes, with " + decision.number("free") + " free and a limit of "
                    + decision.number("waste_limit") + ".");
        }
        solution.set(question, arrays, reasoning.toString());
    }

    static void answerWithWaste(String question, Events refills) {
        List<String> rests = new ArrayList<>();
        for (Event refill : refills) {
            rests.add(String.valueOf(refill.number("free")));
        }
        solution.number(question, refills.sum("free"),
                "Each refill gives up what was free in the old TLAB: " + String.join(" + ", rests) + ".");
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        sizes = Generator.arraySizes(new Dice(solution.seed()));
        Run base = solution.run("base");

        answerWithArrays("refills", decisions(base, "refill"),
                "An array that does not fit refills if no more than the limit is free.");
        answerWithArrays("bypasses", decisions(base, "allocate in eden"),
                "An array that does not fit bypasses the TLAB if more than the limit is free.");
        answerWithWaste("wasted", decisions(base, "refill"));
        Event retirement = base.events("TlabReport").where("occasion", "gc").where("thread", "main").first();
        solution.number("left-over", retirement.number("gc_waste"),
                "The last TLAB is still in use. The final collection retires it, and wastes this rest.");
        answerWithWaste("careless-wasted", decisions(solution.run("careless"), "refill"));
        solution.print();
    }
}
