import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static String order(String shape, int count) {
        return shape + ":" + count;
    }

    /** A count for which `price` goes one way: 0 is the surcharge, 1 the packing and 2 the discount. */
    static int count(Dice dice, int way) {
        return way == 0 ? dice.between(1, 9) : way == 1 ? dice.between(10, 99) : dice.between(100, 199);
    }

    static List<String> arguments(String first, String second, List<String> day) {
        List<String> arguments = new ArrayList<>(List.of(first, second));
        arguments.addAll(day);
        return arguments;
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> shapes = dice.shuffled(List.of("Square", "Circle", "Triangle"));
        String usual = shapes.get(0);
        int firstWay = dice.between(0, 1);
        int secondWay = dice.between(0, 1);
        String first = order(usual, count(dice, firstWay));
        int secondCount = count(dice, secondWay);

        // The only large order is one of the first two that lose, so compiled code meets it.
        List<String> day = new ArrayList<>(dice.shuffled(List.of(order(usual, count(dice, 2)),
                order(shapes.get(1), count(dice, secondWay)), order(usual, count(dice, firstWay)),
                order(usual, count(dice, secondWay)))));
        day.addAll(dice.shuffled(List.of(order(usual, count(dice, dice.between(0, 1))), order(usual, count(dice, firstWay)),
                order(shapes.get(2), count(dice, secondWay)))));
        day.add(order(shapes.get(dice.between(1, 2)), count(dice, firstWay)));

        Problem problem = new Problem(seed, List.of(), arguments(first, order(usual, secondCount), day));
        problem.variant("two-shapes", "the second usual order is for a " + shapes.get(1),
                arguments(first, order(shapes.get(1), secondCount), day));
        problem.variant("printed", "the compiler prints what it does", "-XX:+PrintCompilation", "-XX:+PrintInlining");
        problem.fact("The usual orders are " + first + " and " + order(usual, secondCount) + ".");
        problem.fact("The day's orders, 1 to 8, are " + Words.list(day) + ".");
        problem.fact("Write a method as surcharge, packing or discount, and an area method as its class, such as Square.");

        String deopts = "break beforeOrder, break deopt, continue";
        problem.set("inlined", 2, "Which methods are inlined when price is first compiled?")
                .hint("break beforeOrder, continue, profile price");
        problem.set("losing", 2, "Which of the day's orders, by number, lose a bet?").hint(deopts);
        problem.number("line", 1, "At which line of Tiles.java is the first bet lost?").hint(deopts);
        problem.number("cost", 1, "What does cost hold in the frame that is rebuilt for the order of 100 or more?")
                .hint(deopts + "; then frame");
        problem.set("inlined-next", 2, "Which methods are inlined when price is compiled again?")
                .hint("continue to the end, profile price");
        problem.set("losing-two-shapes", 2, "Which orders lose a bet in the variant two-shapes?")
                .hint("step --variant two-shapes; " + deopts);
        problem.explanation("why", "A test and a branch would handle the rare case without a deoptimization. "
                + "What does the compiler gain by leaving the rare case out?");
        problem.print();
    }
}
