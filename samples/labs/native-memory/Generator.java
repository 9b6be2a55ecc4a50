import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<Object> arguments = new ArrayList<>();
        List<String> facts = new ArrayList<>();
        for (String step : dice.shuffled(List.of("accept", "generate", "receive"))) {
            int count = step.equals("generate") ? 10 * dice.between(30, 50) : dice.between(4, 16);
            arguments.addAll(List.of(step, count));
            facts.add("Step " + (facts.size() + 1) + " calls " + step + " " + count + " times.");
        }
        int bufferKilobytes = 64 * dice.between(2, 16);
        arguments.add(bufferKilobytes);
        int roomyMegabytes = 64 * dice.between(4, 16);

        Problem problem = new Problem(seed,
                List.of("-Xint", "-XX:NativeMemoryTracking=summary", "-XX:+PrintNMTStatistics", "-Xms8m", "-Xmn4m",
                        "-Xmx64m"),
                arguments);
        problem.variant("roomy", "the heap may grow to " + roomyMegabytes + " MB", "-Xmx" + roomyMegabytes + "m");
        problem.fact(String.join(" ", facts));
        problem.fact("A buffer has " + bufferKilobytes + " KB. The base run has -Xmx64m, and the variant roomy -Xmx"
                + roomyMegabytes + "m.");

        String eachStep = "break measured, then continue and nmt four times";
        for (int step = 1; step <= 3; step++) {
            problem.name("step-" + step, 1, "Which category grows the most in step " + step + "?").hint(eachStep);
        }
        problem.number("buffers", 2, "By how many bytes does the buffers' category grow in their step?").hint(eachStep);
        problem.number("heap-growth", 1, "By how many bytes does the committed Java Heap grow over the three steps?")
                .hint(eachStep);
        String compare = "break measured, continue, nmt, in both runs";
        problem.number("roomy-reserved", 2, "How many more bytes has Java Heap reserved in the variant roomy?")
                .hint(compare);
        problem.number("roomy-committed", 2, "How many more bytes has Java Heap committed in the variant roomy?")
                .hint(compare);
        int eagerMegabytes = 4 * dice.between(3, 15);
        problem.variant("eager", "the heap begins with " + eagerMegabytes + " MB", "-Xms" + eagerMegabytes + "m");
        problem.number("eager-committed", 3, "The base run has -Xms8m, and the variant eager -Xms" + eagerMegabytes
                + "m. How many more bytes has Java Heap committed there?").hint(compare);
        problem.explanation("why",
                "Compare committed with resident in the report at exit. Which step really costs the most memory?");
        problem.print();
    }
}
