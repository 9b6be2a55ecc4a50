package bench.groups;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import bench.Statistics;
import common.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;

/** Compares each VM with itself, with tracking off and on. */
public final class Nmt implements Group {
    private static final List<String> VMS = List.of("cortado", "java");

    /** One figure for each level, from runs that followed each other. */
    private record Round(double off, double summary, double detail) {}

    @Override
    public String description() {
        return "what native memory tracking adds to start-up, throughput and each allocation";
    }

    @Override
    public void run(Settings settings) throws Exception {
        System.out.printf("Time that tracking adds, as the median over rounds of off, summary and detail%n");
        System.out.printf("%-26s %-8s %10s %10s%n", "", "", "summary", "detail");
        Settings all = new Settings(OptionalInt.empty(), "", settings.scoreboard());
        for (String vm : VMS) {
            printShare("start-up", vm, rounds(vm, all.workloads("startup"), "args", settings.runs().orElse(15)));
        }
        printShare("throughput", "cortado",
                rounds("cortado", settings.workloads("throughput"), "small", settings.runs().orElse(3)));
        for (String vm : VMS) {
            printTimePerCall(vm, all.workloads("native-memory").get(0), settings.runs().orElse(3));
        }
    }

    private static void printShare(String topic, String vm, List<Round> rounds) {
        System.out.printf("%-26s %-8s %+9.1f%% %+9.1f%%%n", topic, vm,
                Statistics.median(rounds, round -> 100 * (round.summary() / round.off() - 1)),
                Statistics.median(rounds, round -> 100 * (round.detail() / round.off() - 1)));
    }

    private static void printTimePerCall(String vm, Program workload, int runs) throws Exception {
        List<Round> rounds = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            rounds.add(round(vm, workload, "args", result -> Double.parseDouble(result.stdout())));
        }
        System.out.printf("%-26s %-8s %+7.0f ns %+7.0f ns%n", "allocateMemory and free", vm,
                Statistics.median(rounds, round -> round.summary() - round.off()),
                Statistics.median(rounds, round -> round.detail() - round.off()));
    }

    private static List<Round> rounds(String vm, List<Program> workloads, String size, int runs) throws Exception {
        List<Round> rounds = new ArrayList<>();
        for (Program workload : workloads) {
            for (int run = 0; run < runs; run++) {
                rounds.add(round(vm, workload, size, Measurement::seconds));
            }
        }
        return rounds;
    }

    private static Round round(String vm, Program workload, String size, ToDoubleFunction<Measurement> figure)
            throws Exception {
        List<Double> figures = new ArrayList<>();
        for (String level : List.of("off", "summary", "detail")) {
            String command = vm + " -XX:NativeMemoryTracking=" + level;
            figures.add(figure.applyAsDouble(Measurement.take(command, workload, size)));
        }
        return new Round(figures.get(0), figures.get(1), figures.get(2));
    }
}
