package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import common.Program;
import common.ToolError;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the pauses from -Xlog:gc. Those up to the first System.gc(), while the live data is built, do not count. */
public final class GcPauses implements Group {
    private static final Pattern PAUSE = Pattern.compile("Pause (Young|Full) .* ([0-9]+[.,][0-9]+)ms");

    private record Size(String live, String directive, String heap) {}

    private static final List<Size> SIZES = List.of(
            new Size("10 MB", "small", "-Xms96m -Xmx96m -Xmn32m"),
            new Size("500 MB", "large", "-Xms1g -Xmx1g -Xmn64m"));

    @Override
    public String description() {
        return "young and full pauses at 10 MB and 500 MB live, against HotSpot's serial collector";
    }

    @Override
    public void run(Settings settings) throws Exception {
        int runs = settings.runs().orElse(3);
        System.out.printf("%ncortado against java -XX:+UseSerialGC, median pauses of %d runs%n", runs);
        System.out.printf("%-18s %7s %6s %9s %9s %9s%n", "workload", "live", "pause", "ms", "peer ms", "speed-up");
        for (Program workload : settings.workloads("gc")) {
            for (Size size : SIZES) {
                compare(workload, size, runs);
            }
        }
    }

    private static void compare(Program workload, Size size, int runs) throws Exception {
        String flags = " -XX:+UseSerialGC -Xlog:gc:stderr " + size.heap();
        List<Measurement> ours = new ArrayList<>();
        List<Measurement> theirs = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            ours.add(Measurement.take("cortado" + flags, workload, size.directive()));
            theirs.add(Measurement.take("java" + flags, workload, size.directive()));
            if (!ours.get(run).stdout().equals(theirs.get(run).stdout())) {
                throw new ToolError(workload.name() + " printed different output on the two VMs");
            }
        }
        for (String kind : List.of("Young", "Full")) {
            double millis = medianPause(ours, kind);
            double peerMillis = medianPause(theirs, kind);
            System.out.printf("%-18s %7s %6s %9.3f %9.3f %8.2fx%n",
                    workload.name(), size.live(), kind, millis, peerMillis, peerMillis / millis);
        }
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
