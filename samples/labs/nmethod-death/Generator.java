import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    static final List<String> METHODS = List.of("red", "green", "blue");
    static final List<String> STATES = List.of("in use", "not entrant", "zombie", "marked for reclamation", "flushed");

    /** A method's sweeps: the one before which it is invalidated, and the one before which its thread returns. */
    static class Plan {
        final int invalidated;
        final int returns;

        Plan(int invalidated, int returns) {
            this.invalidated = invalidated;
            this.returns = returns;
        }
    }

    final List<Plan> plans;
    final String heldMethod;
    final String askedMethod;
    final int askedSweep;
    final int commonReturn;

    Generator(long seed) {
        Dice dice = new Dice(seed);
        int early = dice.between(1, 3);
        int late = dice.between(3, 6);
        Plan held = new Plan(early, early + dice.between(2, 5));
        Plan leftInTime = new Plan(late, dice.between(1, late));
        plans = dice.shuffled(List.of(held, leftInTime, new Plan(dice.between(1, 7), 0)));
        heldMethod = METHODS.get(plans.indexOf(held));
        askedMethod = dice.pick(METHODS);
        askedSweep = dice.between(3, 6);
        commonReturn = dice.between(3, 7);
    }

    List<Integer> arguments(boolean hasThreads) {
        List<Integer> arguments = new ArrayList<>();
        for (Plan plan : plans) {
            arguments.addAll(List.of(plan.invalidated, hasThreads ? plan.returns : 0));
        }
        return arguments;
    }

    String describe(int index) {
        Plan plan = plans.get(index);
        return METHODS.get(index) + " is made not entrant just before sweep " + plan.invalidated + ". "
                + (plan.returns == 0
                                ? "No thread is in it."
                                : "Thread t" + (index + 1) + " is in it until just before sweep " + plan.returns + ".");
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Generator chosen = new Generator(seed);

        Problem problem = new Problem(seed, List.of("-XX:-Inline"), chosen.arguments(true));
        problem.variant("no-frames", "no thread is in any of the methods", chosen.arguments(false));
        String eachSweep = "break swept, then continue and codecache for each sweep";
        for (String method : METHODS) {
            problem.fact(chosen.describe(METHODS.indexOf(method)));
            problem.number(method + "-freed", 2, "In which sweep is the code of " + method + " freed?").hint(eachSweep);
        }
        problem.name("keeper", 1, "Which thread makes the sweeper keep code that is not entrant?").hint(eachSweep);
        problem.choice("state", 1,
                       "What is the state of " + chosen.askedMethod + " after sweep " + chosen.askedSweep + "?", STATES)
                .hint(eachSweep);
        problem.number("no-frames-freed", 2,
                       "In the variant no-frames, in which sweep is " + chosen.heldMethod + " freed?")
                .hint("step --variant no-frames; " + eachSweep);
        problem.number("survivals", 2, "In how many sweeps does the stack scan save code that is not entrant?")
                .hint(eachSweep);
        List<Integer> allInside = new ArrayList<>();
        for (Plan plan : chosen.plans) {
            allInside.addAll(List.of(plan.invalidated, chosen.commonReturn));
        }
        problem.variant("all-inside", "a thread is in each method until just before sweep " + chosen.commonReturn, allInside);
        problem.set("delayed", 3, "If a thread is in each method until just before sweep " + chosen.commonReturn
                + ", as in the variant all-inside, which methods are freed later than in the base run?")
                .hint("step --variant all-inside; " + eachSweep);
        problem.explanation("why", "No thread is in a zombie. What could go wrong if it were freed at once?");
        problem.print();
    }
}
