import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Dice;
import lab.Event;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static final int CARD = 512;
    static final int SMALLEST_OBJECT = 64;

    /** By their numbers in the handout. */
    static List<Long> dirtyCards(Run run, Event collection) {
        long table = Long.decode(run.events("FrameWord").where("name", "table").first().text("value"));
        List<Long> cards = new ArrayList<>();
        for (Event dirty : run.events("DirtyCards").where("gc_id", collection.number("gc_id"))) {
            for (long offset = 0; offset < dirty.number("size"); offset += CARD) {
                long card = Math.floorDiv(dirty.number("address") + offset - table, CARD);
                if (card >= 0 && card < 16) {
                    cards.add(card);
                }
            }
        }
        return cards;
    }

    /** Each object is twice the size of the one before, and all else that survives is smaller than the first. */
    static boolean survives(int object, Event collection) {
        return (collection.number("survived") / SMALLEST_OBJECT >> object & 1) == 1;
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Run base = solution.run("base");
        Events collections = base.events("YoungSurvivors");
        List<String> places = Generator.places(new Dice(solution.seed()));

        solution.set("dirty", dirtyCards(base, collections.get(0)),
                "Element i lies 12 + 4 * i bytes into its array, and a card has 512. "
                        + "The barrier marks the card at every store, even one of null.");
        List<String> byCards = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        for (int i = 0; i < places.size(); i++) {
            String place = places.get(i).split(":")[0];
            if (survives(i, collections.first()) && !List.of("hand", "both").contains(place)) {
                byCards.add(Generator.OBJECTS.get(i));
                if (!place.equals("abandoned")) {
                    lost.add(Generator.OBJECTS.get(i));
                }
            }
        }
        solution.set("by-cards", byCards, "Only an old array refers to these. That abandoned is dead makes no difference: "
                + "a young collection takes every old object to be alive.");
        solution.set("dirty-again", dirtyCards(base, collections.get(1)),
                "A collection cleans each card that it scans, and marks it again only if it still refers to a young object.");
        int withCards = 0;
        for (Event collection : collections) {
            withCards += dirtyCards(base, collection).isEmpty() ? 0 : 1;
        }
        solution.number("collections", withCards, "The objects are copied to a survivor space as often as the threshold says. "
                + "The next collection promotes them, and leaves their cards clean.");

        solution.run("no-barrier").events("CollectorFault").first(); // Throws unless the referee saw the loss.
        solution.set("lost", lost, "Nothing tells the collector that table refers to these. The object that is in hand too "
                + "survives, but table keeps its old address. Nobody misses the one in abandoned.");
        solution.print();
    }
}
