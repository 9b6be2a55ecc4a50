package runner;

import java.util.ArrayList;
import java.util.List;

/** Shows the lines in which two outputs differ. */
public final class Diff {
    private static final int MAX_LINES_SHOWN = 16;
    private static final int LOOKAHEAD = 8;

    private Diff() {}

    /** Empty if the outputs are equal. */
    public static List<String> between(List<String> expected, List<String> actual) {
        if (expected.equals(actual)) {
            return List.of();
        }
        List<String> report = new ArrayList<>(List.of("stdout differs (- expected, + actual):"));
        int e = 0;
        int a = 0;
        while (e < expected.size() || a < actual.size()) {
            if (report.size() > MAX_LINES_SHOWN) {
                report.add("...");
                break;
            }
            if (e < expected.size() && a < actual.size() && expected.get(e).equals(actual.get(a))) {
                e++;
                a++;
                continue;
            }
            // A line that turns up a little later on the other side is kept, to match there.
            boolean expectedComesLater = e < expected.size() && comesSoon(expected.get(e), actual, a);
            boolean actualComesLater = a < actual.size() && comesSoon(actual.get(a), expected, e);
            if (e < expected.size() && (actualComesLater || !expectedComesLater)) {
                report.add("%4d - %s".formatted(e + 1, expected.get(e++)));
            }
            if (a < actual.size() && !actualComesLater) {
                report.add("%4d + %s".formatted(a + 1, actual.get(a++)));
            }
        }
        return report;
    }

    private static boolean comesSoon(String line, List<String> lines, int from) {
        return lines.subList(from, Math.min(from + LOOKAHEAD, lines.size())).contains(line);
    }
}
