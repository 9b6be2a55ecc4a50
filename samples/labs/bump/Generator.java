import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static final int ARRAYS = 12;

    /** No two are equal, so an event's size says which array it is about. */
    static List<Integer> arraySizes(Dice dice) {
        List<Integer> sizes = new ArrayList<>();
        for (int words : dice.distinct(ARRAYS, 12, 75)) {
            sizes.add(8 * words);
        }
        return sizes;
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<Integer> sizes = arraySizes(dice);
        int tlabSize = 64 * dice.between(10, 16);

        Problem problem =
                new Problem(seed, List.of("-Xint", "-XX:TLABSize=" + tlabSize, "-XX:TLABRefillWasteFraction=8"), sizes);
        problem.variant("careless", "a TLAB is retired however much of it is left", "-XX:TLABRefillWasteFraction=1");
        problem.fact("The desired size of a TLAB is " + tlabSize + " bytes. The waste limit starts at " + tlabSize / 8
                + " bytes.");
        problem.fact("Arrays 1 to " + ARRAYS + " take " + Words.list(sizes) + " bytes.");

        String eachDecision = "break tlab, then continue to each decision";
        problem.set("refills", 2, "Which arrays, by number, begin a new TLAB?").hint(eachDecision);
        problem.set("bypasses", 2, "Which arrays go directly to eden?").hint(eachDecision);
        problem.number("wasted", 2, "How many bytes become filler at refills, in all?")
                .hint(eachDecision + "; add up what was left at each refill");
        problem.number("left-over", 1, "How many bytes are free in the TLAB after the last array?")
                .hint("break finish, continue, tlabs");
        problem.number("careless-wasted", 2, "In the variant careless, how many bytes become filler at refills?")
                .hint("step --variant careless; " + eachDecision);
        problem.explanation("why", "What does the waste limit trade against what? Use your figures.");
        problem.print();
    }
}
