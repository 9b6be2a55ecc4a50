import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Problem;
import lab.Words;

public class Generator {
    static final List<String> OBJECTS = List.of("a", "b", "c", "d", "e", "f");

    /** Where each object is put, such as "table:130". */
    static List<String> places(Dice dice) {
        List<String> kinds = new ArrayList<>(List.of("table", "table", "both", "abandoned", "erased"));
        kinds.add(dice.pick(List.of("hand", "nowhere", "table")));
        // Each store has a card of its own. Half of them are at its very start, where the array's header decides.
        List<Integer> indexes = new ArrayList<>();
        for (int card : dice.distinct(kinds.size(), 1, 7)) {
            indexes.add(128 * card + (indexes.size() % 2 == 0 ? dice.between(-3, -1) : dice.between(0, 124)));
        }
        List<String> places = new ArrayList<>();
        for (String kind : dice.shuffled(kinds)) {
            boolean hasIndex = !kind.equals("hand") && !kind.equals("nowhere");
            places.add(hasIndex ? kind + ":" + indexes.get(places.size()) : kind);
        }
        return places;
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> places = places(dice);
        int threshold = dice.between(1, 3);

        Problem problem = new Problem(seed,
                List.of("-Xint", "-Xmn256k", "-XX:PretenureSizeThreshold=3k", "-XX:MaxTenuringThreshold=" + threshold), places);
        problem.variant("no-barrier", "no store marks a card", "-XX:-UseCardMarks");
        problem.fact("The objects a to f go to " + Words.list(places) + ".");
        problem.fact("Cards 0 to 7 cover table, and cards 8 to 15 cover abandoned.");
        problem.fact("The tenuring threshold is " + threshold + ".");

        String cards = "break fillEden, continue, cards";
        problem.set("dirty", 3, "Which cards are dirty when the first young collection begins?").hint(cards);
        problem.set("by-cards", 2, "Which of a to f survive it only because of a dirty card?").hint(cards);
        problem.set("dirty-again", 2, "Which cards are dirty when the second one begins?")
                .hint("break fillEden, continue twice, cards");
        problem.number("collections", 1, "How many of the four collections find a dirty card?")
                .hint("break fillEden; cards at each of its four stops");
        problem.set("lost", 2, "In the variant no-barrier, which objects are freed though the program can still reach them?")
                .hint("step --variant no-barrier; continue. The report names one of them");
        problem.explanation("why", "One object survives that the program can no longer reach. Why does the collector keep it, "
                + "and why is that a good bargain?");
        problem.print();
    }
}
