import java.util.List;
import lab.Problem;

/** Asks the same things many times over, so that one check tries many spellings. */
public class Generator {
    static final int REPEATS = 12;

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Problem problem = new Problem(seed, List.of("-Xint"), List.of(seed % 1000));
        problem.variant("other", "it prints a word", List.of("espresso"));
        problem.studentVariant("own", "with your Work.java");
        problem.fact("The argument is " + seed % 1000 + ".");
        problem.number("printed", 2, "What does it print?").hint("continue");
        for (int i = 1; i <= REPEATS; i++) {
            problem.number("n" + i, 1, "What is 1536?");
            problem.set("s" + i, 1, "Which are 8, 16 and worker-1?");
        }
        problem.set("empty", 1, "Which are there none of?");
        problem.name("the-field", 1, "What is Server.sessions?");
        problem.choice("letter", 1, "Which is second?", List.of("First.", "Second."));
        problem.check("done", 3, "Work.isDone returns true.");
        problem.explanation("why", "Why?");
        problem.print();
    }
}
