package bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

public final class Statistics {
    private Statistics() {}

    public static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public static <T> double geometricMean(List<T> samples, ToDoubleFunction<T> figure) {
        return Math.exp(samples.stream().mapToDouble(figure).map(Math::log).average().orElseThrow());
    }
}
