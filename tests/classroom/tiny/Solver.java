import java.io.IOException;
import java.util.List;
import lab.Run;
import lab.Solution;

public class Solver {
    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        solution.number("printed", Long.parseLong(solution.run("base").output().split("\n")[0]), "It is the argument.");
        for (int i = 1; i <= Generator.REPEATS; i++) {
            solution.number("n" + i, 1536, "It is given.");
            solution.set("s" + i, List.of(8, 16, "worker-1"), "They are given.");
        }
        solution.set("empty", List.of(), "There are none.");
        solution.name("the-field", "Server.sessions", "It is given.");
        solution.choice("letter", 1, "It is given.");
        Run own = solution.run("own");
        solution.check("done", own.status() == 0 && own.output().endsWith("true\n"), "It has to return true.");
        solution.fix("Work.java", solution.source("Work.java").replace("false", "true"));
        solution.print();
    }
}
