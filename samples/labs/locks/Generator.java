import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static final int TELLERS = 6;
    /** No teller pays from this account. */
    static final int SAVINGS = 7;

    /** Some tellers pay in a ring, the next pays into the ring, and the one after that does not. */
    static List<Integer> payees(Dice dice) {
        List<Integer> order = dice.distinct(TELLERS, 1, TELLERS);
        int ring = dice.between(2, 3);
        Integer[] payees = new Integer[TELLERS];
        for (int i = 0; i < TELLERS; i++) {
            payees[order.get(i) - 1] = i < ring ? order.get((i + 1) % ring)
                    : i == ring + 1 ? SAVINGS : order.get(dice.between(0, i - 1));
        }
        return List.of(payees);
    }

    /** One or two of them keep each customer's two steps together. */
    static List<String> schedules(Dice dice) {
        List<String> schedules = new ArrayList<>();
        int serial = dice.between(1, 2);
        while (schedules.size() < 5) {
            List<String> steps = schedules.size() < serial ? List.of("AA", "BB", "CC") : List.of("A", "A", "B", "B", "C", "C");
            String schedule = String.join("", dice.shuffled(steps));
            if (!schedules.contains(schedule) && (schedules.size() < serial || !schedule.contains("AA"))) {
                schedules.add(schedule);
            }
        }
        return dice.shuffled(schedules);
    }

    /** The first schedule that is not one customer after another, counted from 1. */
    static int firstTangled(List<String> schedules) {
        int index = 0;
        while (schedules.get(index).contains("AA")) {
            index++;
        }
        return index + 1;
    }

    static List<Object> day(String name, List<?> first, List<?> second) {
        List<Object> arguments = new ArrayList<>(List.of(name));
        arguments.addAll(first);
        arguments.addAll(second);
        return arguments;
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> schedules = schedules(dice);
        List<Integer> payees = payees(dice);
        List<Integer> amounts = List.of(dice.between(1, 9), 10 * dice.between(1, 9), 100 * dice.between(1, 9));

        Problem problem = new Problem(seed, List.of("-Xint"), day("transfers", payees, List.of()));
        problem.variant("deposits", "the five schedules, played step by step", day("deposits", amounts, schedules));
        problem.studentVariant("fixed", "transfers and deposits, with your Bank.java", day("everything", payees, List.of()));
        problem.fact("The tellers t1 to t6 pay from their own accounts, 1 to 6, to the accounts " + Words.list(payees) + ".");
        problem.fact("The customers A, B and C deposit " + Words.list(amounts) + " into an empty account.");
        problem.fact("The schedules 1 to 5 are " + Words.list(schedules) + ".");

        problem.set("losing", 1, "Which schedules, by number, lose a deposit?").hint("step --variant deposits; continue");
        problem.number("balance", 1, "What is the balance after schedule " + firstTangled(schedules) + "?")
                .hint("step --variant deposits; continue");
        problem.set("cycle", 2, "Which tellers form the cycle of the deadlock?").hint("continue, locks");
        problem.set("finish", 2, "Which tellers finish all their rounds?").hint("continue, locks");
        problem.check("fix", 3, "With your Bank.java, every teller finishes and every balance is right.")
                .hint("step --variant fixed; continue");
        problem.check("parallel", 1, "With it, tellers who share no account can still work at the same time.")
                .hint("one lock for the whole bank is safe, but lets only one teller work");
        problem.explanation("why", "A run shows only some schedules. Why does your fix hold for all of them?");
        problem.print();
    }
}
