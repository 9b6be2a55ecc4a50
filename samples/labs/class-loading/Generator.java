import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    /** These initialize nothing. */
    static final List<String> GLANCES =
            List.of("Circle.class", "Puppy.class", "Square-array", "Cat-array", "Square.SIDES", "Cat.LIVES");
    /** These name one class, and reach a field that it has inherited. */
    static final List<String> DETOURS = List.of("Circle.made", "Square.corners", "Puppy.born", "Cat.LENGTH");
    static final List<String> USES = List.of("Square.SIZE", "new-Circle", "new-Puppy", "new-Cat");
    static final int EARLY_STEPS = 3;

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> steps = new ArrayList<>(dice.shuffled(GLANCES).subList(0, EARLY_STEPS - 1));
        steps.add(dice.between(0, steps.size()), dice.pick(DETOURS));
        steps.addAll(dice.shuffled(USES).subList(0, 2));
        List<String> cycle = dice.shuffled(List.of("Hen.value", "Egg.value"));
        List<Integer> bonuses = dice.distinct(2, 10, 60);

        Problem problem = new Problem(seed, List.of("-Xint"), arguments(bonuses, steps, cycle.get(0)));
        problem.variant("other-end", "the last step is " + cycle.get(1), arguments(bonuses, steps, cycle.get(1)));
        problem.fact("The steps are " + Words.list(steps) + " and " + cycle.get(0) + ".");
        problem.fact("henBonus is " + bonuses.get(0) + " and eggBonus is " + bonuses.get(1) + ".");
        problem.fact("In every answer, count interfaces as classes, and leave out Visit, arrays and the JDK's classes.");

        String watch = "break class Shape, and likewise for each class; continue";
        problem.set("loaded", 2, "Which classes have been loaded after step 3?").hint(watch);
        problem.set("initialized", 2, "Which have been initialized after step 3?").hint(watch);
        problem.name("third", 1, "Which class is the third to run its static initializer?").hint(watch);
        problem.set("idle", 2, "Which classes are loaded, but still not initialized when the program ends?").hint(watch);
        problem.number("hen", 2, "What is Hen.value in the end?").hint("break class Hen, break class Egg; then line");
        problem.number("hen-other-end", 1, "What is Hen.value in the variant other-end?")
                .hint("step --variant other-end; break class Hen, break class Egg; then line");
        problem.explanation("why", "Why does the VM let a thread read a class whose initializer has not finished, "
                + "but make every other thread wait?");
        problem.print();
    }

    static List<Object> arguments(List<Integer> bonuses, List<String> steps, String lastStep) {
        List<Object> arguments = new ArrayList<>(bonuses);
        arguments.addAll(steps);
        arguments.add(lastStep);
        return arguments;
    }
}
