package bench;

import java.util.ArrayList;
import java.util.List;

/** The headline figures, which are printed together after all the groups. */
public final class Scoreboard {
    private final List<String> rows = new ArrayList<>();

    public void add(String what, Target target, Race.Result result) {
        add(what, result, (target.isMetBy(result) ? "met: " : "MISSED: ") + target);
    }

    public void add(String what, Race.Result result, String verdict) {
        rows.add("%-13s %-46s %7.2fx %6.2fx %6.2fx  %s".formatted(
                what, result.peer(), result.speedUp(), result.worst(), result.memory(), verdict));
    }

    void print() {
        if (!rows.isEmpty()) {
            System.out.printf("%n%-13s %-46s %8s %7s %7s  %s%n", "what", "peer", "speed-up", "worst", "memory", "target");
            rows.forEach(System.out::println);
        }
    }
}
