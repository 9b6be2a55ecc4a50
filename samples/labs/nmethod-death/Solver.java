import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;
import lab.Words;

public class Solver {
    static Solution solution;

    static Events life(Run run, String method) {
        return run.events("NmethodStateChange").where("method", "Retirement::" + method);
    }

    static long lastSweep(Run run, String method) {
        return life(run, method).where("state", "flushed").first().number("sweep_id");
    }

    static void answerWithLastSweep(String question, Run run, String method) {
        Events life = life(run, method);
        List<String> steps = new ArrayList<>();
        for (Event change : life.after(life.where("state", "not entrant").first())) {
            steps.add(change.text("state") + " in sweep " + change.number("sweep_id"));
        }
        solution.number(question, lastSweep(run, method),
                "Once it is not entrant and on no stack, it moves one state a sweep: " + Words.list(steps) + ".");
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        Generator chosen = new Generator(solution.seed());
        Run base = solution.run("base");

        for (String method : Generator.METHODS) {
            answerWithLastSweep(method + "-freed", base, method);
        }
        Event survival = base.events("NmethodSurvived").last();
        solution.name("keeper", survival.text("reason").split("\"")[1],
                "As late as sweep " + survival.number("sweep_id") + ", " + survival.text("method") + " stays because "
                        + survival.text("reason") + ".");

        Event end = base.events("SweepCodeCache").where("sweep_id", chosen.askedSweep).first();
        Events changes = life(base, chosen.askedMethod).before(end);
        String state = changes.count() == 0 ? "in use" : changes.last().text("state");
        solution.choice("state", Generator.STATES.indexOf(state), "When that sweep ends, it is " + state + ".");
        answerWithLastSweep("no-frames-freed", solution.run("no-frames"), chosen.heldMethod);

        solution.number("survivals", base.events("NmethodSurvived").where("reason", survival.text("reason")).count(),
                "That is each sweep from the one before which the code is given up, while its thread is still in it.");
        Run allInside = solution.run("all-inside");
        List<String> delayed = new ArrayList<>(Generator.METHODS);
        delayed.removeIf(method -> lastSweep(allInside, method) <= lastSweep(base, method));
        solution.set("delayed", delayed,
                "Code begins to die at the later of two moments: when it is given up, and when its last frame goes.");
        solution.print();
    }
}
