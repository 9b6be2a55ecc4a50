package soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The resident memory of a VM over time, in all and by the parts that NMT tells apart. A part is flat if its lowest point in the last
 * quarter of the run is little above that of the second. The first quarter is for warming up.
 */
final class Footprint {
    private static final Pattern CATEGORY =
            Pattern.compile("\"([A-Z][\\w ]*)\":\\s*\\{\\s*\"reserved\"[^}]*\"resident\":\\s*(\\d+)");
    private static final Pattern TOTAL =
            Pattern.compile("\"(rss|mapped_files|library_malloc|malloc_unused|unexplained)\":\\s*(\\d+)");
    private static final double ALLOWED_GROWTH = 1.05;
    private static final long ALLOWED_NOISE = 1 << 20;

    private final Map<String, List<Long>> samples = new LinkedHashMap<>();

    /** Takes the answer to jcmd's VM.statistics. */
    void add(String statistics) {
        for (Pattern pattern : List.of(TOTAL, CATEGORY)) {
            for (Matcher found = pattern.matcher(statistics); found.find(); ) {
                samples.computeIfAbsent(found.group(1), name -> new ArrayList<>()).add(Long.valueOf(found.group(2)));
            }
        }
    }

    /** Prints each part's lowest point in each quarter, and returns what is wrong. */
    List<String> report() {
        if (samples.size() < 2 || samples.values().stream().anyMatch(series -> series.size() < 4)) {
            return List.of("there are too few samples of the footprint");
        }
        List<String> faults = new ArrayList<>();
        System.out.printf("%-26s %8s %8s %8s %8s%n", "resident KB in quarter", 1, 2, 3, 4);
        samples.forEach((name, series) -> {
            System.out.printf("%-26s %8d %8d %8d %8d%n", name, lowest(series, 1) >> 10, lowest(series, 2) >> 10,
                    lowest(series, 3) >> 10, lowest(series, 4) >> 10);
            if (lowest(series, 4) > lowest(series, 2) * ALLOWED_GROWTH + ALLOWED_NOISE) {
                faults.add(name + " keeps growing");
            }
        });
        return faults;
    }

    private static long lowest(List<Long> series, int quarter) {
        return Collections.min(series.subList(series.size() * (quarter - 1) / 4, series.size() * quarter / 4));
    }
}
