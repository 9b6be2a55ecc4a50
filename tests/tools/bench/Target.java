package bench;

import java.util.ArrayList;
import java.util.List;

/** What a race should show, as ratios to its peer. */
public record Target(double speedUp, double worst, double memory) {
    public static final Target NONE = new Target(0, 0, Double.POSITIVE_INFINITY);

    public Target faster(double leastMean) {
        return new Target(leastMean, worst, memory);
    }

    public Target noneBelow(double least) {
        return new Target(speedUp, least, memory);
    }

    public Target inMemory(double largestShare) {
        return new Target(speedUp, worst, largestShare);
    }

    boolean isMetBy(Race.Result result) {
        return result.speedUp() >= speedUp && result.worst() >= worst && result.memory() <= memory;
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        if (speedUp != NONE.speedUp) {
            parts.add(speedUp + "x");
        }
        if (worst != NONE.worst) {
            parts.add("none below " + worst + "x");
        }
        if (memory != NONE.memory) {
            parts.add("memory " + memory + "x");
        }
        return String.join(", ", parts);
    }
}
