import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    static final List<String> METHODS = List.of("draw", "fill", "join", "move", "pack", "read", "scan", "send");

    final String method;
    final List<String> parameters;
    final int wordOffset;

    Generator(long seed) {
        Dice dice = new Dice(seed);
        method = dice.pick(METHODS);
        parameters = dice.shuffled(List.of("b", "c", "d", "e"));
        wordOffset = 8 * dice.between(2, 8); // Each method has seven slots or more.
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Generator chosen = new Generator(seed);
        List<String> parameters = chosen.parameters;

        Problem problem = new Problem(seed, List.of("-Xint"), List.of(chosen.method, "static"));
        problem.variant("instance", "the same method, but not static", List.of(chosen.method, "instance"));
        problem.fact("The questions are about the frame of Calls." + chosen.method + ", while it calls inspect.");

        String look = "break inspect, continue, frame 1";
        problem.number("slot", 1, "What is the number of the first slot of " + parameters.get(0) + "?").hint(look);
        problem.number("offset", 2, "How many bytes above fp is the value of " + parameters.get(1) + "?").hint(look);
        problem.name("word", 1, "Which variable does the word at fp+" + chosen.wordOffset + " belong to?").hint(look);
        problem.set("references", 2, "Which words hold references? Give their offsets from fp, in bytes.")
                .hint(look + "; look for the type ref");
        problem.number("caller", 1, "How many bytes above fp is the caller's fp?").hint(look + " --all; see saved fp");
        problem.number("instance-slot", 1,
                       "In the variant instance, what is the first slot of " + parameters.get(2) + "?")
                .hint("step --variant instance; " + look);
        problem.set("instance-references", 2, "In the variant instance, which offsets hold references?")
                .hint("step --variant instance; " + look);
        problem.explanation("why", "A word carries no tag. How can the VM know which words are references?");
        problem.print();
    }
}
