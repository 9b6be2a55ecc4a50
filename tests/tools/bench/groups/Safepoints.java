package bench.groups;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import bench.Statistics;
import common.Program;
import common.ToolError;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads each VM's own measure of the time to reach a safepoint from its -Xlog:safepoint lines. */
public final class Safepoints implements Group {
    private static final String OURS = "cortado -Xlog:safepoint";
    private static final String PEER = "java -XX:+UseSerialGC -XX:+UseCountedLoopSafepoints -Xlog:safepoint"
            + " -XX:+UnlockDiagnosticVMOptions -XX:GuaranteedSafepointInterval=0";
    private static final Pattern REACHING = Pattern.compile("\"ThreadDump\".*Reaching safepoint: (\\d+) ns");

    @Override
    public String description() {
        return "median time to reach a safepoint with 1, 8 and 500 threads";
    }

    @Override
    public void run(Settings settings) throws Exception {
        System.out.printf("Median time to reach a safepoint, against %s%n", PEER);
        System.out.printf("%-14s %12s %12s %14s%n", "threads", "cortado (us)", "java (us)", "cortado / java");
        for (Program workload : settings.workloads("safepoints")) {
            for (String size : List.of("one", "eight", "many", "asleep")) {
                compare(workload, size, settings.runs().orElse(3));
            }
        }
    }

    private static void compare(Program workload, String size, int runs) throws Exception {
        List<Double> ours = new ArrayList<>();
        List<Double> peers = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            ours.addAll(microsToReach(OURS, workload, size));
            peers.addAll(microsToReach(PEER, workload, size));
        }
        double our = Statistics.median(ours, micros -> micros);
        double peer = Statistics.median(peers, micros -> micros);
        List<String> args = workload.words(size);
        System.out.printf("%-14s %12.1f %12.1f %14.2f%n", args.get(1) + " " + args.get(0), our, peer, our / peer);
    }

    private static List<Double> microsToReach(String vm, Program workload, String size) throws Exception {
        String log = Measurement.take(vm, workload, size).stdout();
        List<Double> micros = REACHING.matcher(log).results().map(m -> Long.parseLong(m.group(1)) / 1e3).toList();
        if (micros.isEmpty()) {
            throw new ToolError(vm + " logged no safepoint for " + workload.name());
        }
        return micros;
    }
}
