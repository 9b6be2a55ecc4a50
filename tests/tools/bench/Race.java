package bench;

import static bench.Statistics.geometricMean;
import static bench.Statistics.median;

import common.ToolError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Times workloads on a VM and on a peer. The two take turns, so that a change in the machine's load falls on
 * both, and a run counts only if both print the same.
 *
 * @param vm "cortado" or "java", then its flags; likewise {@code peer}
 */
public record Race(String vm, String peer, int runs) {
    /** {@code speedUp} and {@code memory} are geometric means; {@code worst} is the lowest speed-up. */
    public record Result(String peer, double speedUp, double worst, double memory) {}

    public record Row(double seconds, double peerSeconds, double megabytes, double peerMegabytes) {
        public double speedUp() {
            return peerSeconds / seconds;
        }

        public double memoryShare() {
            return megabytes / peerMegabytes;
        }
    }

    public record Turns(List<Measurement> ours, List<Measurement> theirs) {
        public Row medians() {
            return new Row(median(ours, Measurement::seconds), median(theirs, Measurement::seconds),
                    median(ours, Measurement::peakMegabytes), median(theirs, Measurement::peakMegabytes));
        }
    }

    /** Prints a row of medians for each workload, then the geometric means of the ratios. */
    public Result run(List<Workload> workloads) throws IOException, InterruptedException {
        System.out.printf("%n%s against %s, medians of %d runs%n", vm, peer, runs);
        System.out.printf("%-18s %8s %8s %9s %8s %8s %8s%n",
                "workload", "s", "peer s", "speed-up", "MB", "peer MB", "memory");
        List<Row> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            Row row = takeTurns(workload).medians();
            rows.add(row);
            System.out.printf("%-18s %8.3f %8.3f %8.2fx %8.1f %8.1f %7.2fx%n", workload.name(), row.seconds(),
                    row.peerSeconds(), row.speedUp(), row.megabytes(), row.peerMegabytes(), row.memoryShare());
        }
        Result result = new Result(peer, geometricMean(rows, Row::speedUp),
                rows.stream().mapToDouble(Row::speedUp).min().orElseThrow(), geometricMean(rows, Row::memoryShare));
        System.out.printf("%-36s %8.2fx %25.2fx%n", "geometric mean", result.speedUp(), result.memory());
        return result;
    }

    public Turns takeTurns(Workload workload) throws IOException, InterruptedException {
        List<Measurement> ours = new ArrayList<>();
        List<Measurement> theirs = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            ours.add(Measurement.take(vm, workload));
            theirs.add(Measurement.take(peer, workload));
            if (!ours.get(run).stdout().equals(theirs.get(run).stdout())) {
                throw new ToolError("%s printed different output.%n%s:%n%s%s:%n%s".formatted(
                        workload.name(), vm, ours.get(run).stdout(), peer, theirs.get(run).stdout()));
            }
        }
        return new Turns(ours, theirs);
    }
}
