import java.io.IOException;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;
import lab.Words;

public class Solver {
    static final List<String> CLASSES = List.of("Drawable", "Named", "Shape", "Circle", "Polygon", "Square", "Animal",
            "Dog", "Puppy", "Cat", "Hen", "Egg");

    static List<String> classesIn(Events events) {
        List<String> names = events.texts("name");
        names.retainAll(CLASSES);
        return names;
    }

    static void answerWithHen(Solution solution, String question, Run run) {
        List<String> cycle = classesIn(run.events("ClassInitialize"));
        cycle.retainAll(List.of("Hen", "Egg"));
        String[] values = run.output().split("\n");
        solution.number(question, Long.parseLong(values[0]),
                cycle.get(0) + " begins first, and is interrupted by " + cycle.get(1) + ", which reads 0 in each field that "
                        + cycle.get(0) + " has not set yet. Egg.value becomes " + values[1] + ".");
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Run base = solution.run("base");
        Events loads = base.events("ClassLoad");
        Events initializations = base.events("ClassInitialize");
        Event early = base.events("FrameWord").where("name", "number").where("value", Generator.EARLY_STEPS).first();

        solution.set("loaded", classesIn(loads.before(early)),
                "A class is loaded when an instruction names it, with its superclasses and all their interfaces. "
                        + "Reading a constant names no class: javac has copied the value.");
        solution.set("initialized", classesIn(initializations.before(early)),
                "A class literal or an array initializes nothing. Reading a field initializes the class that declares it, "
                        + "not the one through which it is named.");
        List<String> order = classesIn(initializations);
        solution.name("third", order.get(2), "The order is " + Words.list(order)
                + ". Before a class come its superclass, and then those of its interfaces that have a default method.");
        List<String> idle = classesIn(loads);
        idle.removeAll(order);
        solution.set("idle", idle, "Nothing makes an object of these, or uses a field that they declare. "
                + "Named has no default method, so a class that implements it does not initialize it.");
        answerWithHen(solution, "hen", base);
        answerWithHen(solution, "hen-other-end", solution.run("other-end"));
        solution.print();
    }
}
