import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static final List<String> FATES = List.of("Nothing breaks: the object stays where it is",
            "The object moves, and the slot still has its old address", "The object is freed");

    static String variable(int slot) {
        return "abcdef".substring(slot, slot + 1);
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> kinds = new ArrayList<>(List.of("old", "young", "stored", "null"));
        kinds.add(dice.pick(List.of("young", "parent", "old")));
        kinds = dice.shuffled(kinds);
        kinds.add(dice.between(1, kinds.size()), "same");
        int first = kinds.indexOf("young");
        int second = kinds.indexOf(dice.pick(List.of("old", "stored")));

        Problem problem = new Problem(seed, List.of("-Xint", "-Xmn64k"), kinds);
        problem.variant("omit-1", "the collection skips " + variable(first), "-XX:OmitRoot=Moves.hold:" + first);
        problem.variant("omit-2", "the collection skips " + variable(second), "-XX:OmitRoot=Moves.hold:" + second);
        problem.fact("The variables a to f are made as " + Words.list(kinds) + ".");
        problem.fact("The variant omit-1 skips the slot of " + variable(first) + ", and omit-2 that of "
                + variable(second) + ".");

        String collect = "break fillEden, continue, phase until the young collection";
        problem.set("changed", 3, "Which of the variables a to f hold another address after the collection?")
                .hint(collect + ", frame 1; look for arrows");
        problem.number("copied", 2, "How many objects does the collection copy?").hint(collect + ", heap");
        problem.choice("omit-1", 2, "What happens in the variant omit-1?", FATES)
                .hint("step --variant omit-1; continue");
        problem.number("omit-1-line", 1, "At which line of Moves.java does that run stop?")
                .hint("step --variant omit-1; continue");
        problem.choice("omit-2", 2, "What happens in the variant omit-2?", FATES)
                .hint("step --variant omit-2; continue");
        problem.explanation("why", "Why is a missed root so hard to find in a real VM? Give two reasons.");
        problem.print();
    }
}
