package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Race;
import bench.Settings;
import bench.Workload;
import common.Program;
import common.Project;
import common.ToolError;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads the pauses from -Xlog:gc. Those up to the first System.gc(), while the live data is built, do not count.
 * Then it compares the worst stalls, which the workloads of tests/bench/gc/stalls measure for themselves.
 */
public final class GcPauses implements Group {
    private static final Pattern PAUSE = Pattern.compile("Pause (Young|Full) .* ([0-9]+[.,][0-9]+)ms");

    private static final Pattern STALL = Pattern.compile("worst stall: (\\d+) us");
    /** The OS can hold a thread up for this long, so no collector is asked for less. */
    private static final double LEAST_STALL_MILLIS = 5;

    /** Each should have half its peer's worst stall. The limits are ratios to the peer's time and memory. */
    private record Rivals(String vm, String peer, double timeLimit, double memoryLimit) {}

    private static final List<Rivals> RIVALS = List.of(
            new Rivals("cortado -XX:Collector=concurrent", "java25 -XX:+UseZGC", 1.5, 1),
            new Rivals("cortado", "java25 -XX:+UseSerialGC", Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));

    private record Size(String live, String directive, String heap) {}

    private static final List<Size> SIZES = List.of(
            new Size("10 MB", "small", "-Xms96m -Xmx96m -Xmn32m"),
            new Size("500 MB", "large", "-Xms1g -Xmx1g -Xmn64m"));

    @Override
    public String description() {
        return "young and full pauses at 10 MB and 500 MB live, against Serial; worst stalls, against ZGC too";
    }

    @Override
    public void run(Settings settings) throws Exception {
        int runs = settings.runs().orElse(3);
        List<Program> workloads = settings.workloads("gc");
        List<Program> stalling = workloads.stream().filter(workload -> workload.name().startsWith("stalls/")).toList();
        System.out.printf("%ncortado against java -XX:+UseSerialGC, median pauses of %d runs%n", runs);
        System.out.printf("%-18s %7s %6s %9s %9s %9s%n", "workload", "live", "pause", "ms", "peer ms", "speed-up");
        for (Program workload : workloads.stream().filter(workload -> !stalling.contains(workload)).toList()) {
            for (Size size : SIZES) {
                comparePauses(workload, size, runs);
            }
        }
        if (Project.installedJdk(25).isEmpty()) {
            System.out.printf("%nJDK 25 is not installed, so the stalls have no peer.%n");
            return;
        }
        for (Rivals rivals : RIVALS) {
            System.out.printf("%n%s against %s, worst stalls, medians of %d runs%n", rivals.vm(), rivals.peer(), runs);
            System.out.printf("%-18s %8s %8s %7s %7s %7s %7s  %s%n",
                    "workload", "ms", "peer ms", "s", "peer s", "MB", "peer MB", "target");
            for (Program workload : stalling) {
                compareStalls(workload, rivals, runs);
            }
        }
    }

    private static void comparePauses(Program workload, Size size, int runs) throws Exception {
        String flags = " -XX:+UseSerialGC -Xlog:gc:stderr " + size.heap();
        Race.Turns turns = new Race("cortado" + flags, "java" + flags, runs).takeTurns(Workload.of(workload, size.directive()));
        for (String kind : List.of("Young", "Full")) {
            double millis = medianPause(turns.ours(), kind);
            double peerMillis = medianPause(turns.theirs(), kind);
            System.out.printf("%-18s %7s %6s %9.3f %9.3f %8.2fx%n",
                    workload.name(), size.live(), kind, millis, peerMillis, peerMillis / millis);
        }
    }

    private static void compareStalls(Program workload, Rivals rivals, int runs) throws Exception {
        Race.Turns turns = new Race(rivals.vm(), rivals.peer(), runs).takeTurns(Workload.of(workload, "large"));
        Race.Row row = turns.medians();
        double millis = median(turns.ours(), GcPauses::stallMillis);
        double peerMillis = median(turns.theirs(), GcPauses::stallMillis);
        boolean isMet = millis <= Math.max(peerMillis / 2, LEAST_STALL_MILLIS)
                && 1 / row.speedUp() <= rivals.timeLimit() && row.memoryShare() <= rivals.memoryLimit();
        System.out.printf("%-18s %8.1f %8.1f %7.2f %7.2f %7.0f %7.0f  %s%n", workload.name(), millis, peerMillis,
                row.seconds(), row.peerSeconds(), row.megabytes(), row.peerMegabytes(), isMet ? "met" : "MISSED");
    }

    private static double stallMillis(Measurement run) {
        String micros = STALL.matcher(run.stderr()).results().findFirst()
                .orElseThrow(() -> new ToolError("the workload did not print its worst stall")).group(1);
        return Double.parseDouble(micros) / 1000;
    }

    private static double medianPause(List<Measurement> runs, String kind) {
        List<String> pauses = runs.stream()
                .flatMap(run -> run.stderr().lines().dropWhile(line -> !line.contains("System.gc()")).skip(1))
                .flatMap(line -> PAUSE.matcher(line).results())
                .filter(match -> match.group(1).equals(kind))
                .map(match -> match.group(2).replace(',', '.'))
                .toList();
        if (pauses.isEmpty()) {
            throw new ToolError("the log has no Pause " + kind);
        }
        return median(pauses, Double::parseDouble);
    }
}
