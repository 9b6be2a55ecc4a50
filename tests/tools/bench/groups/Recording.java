package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import common.Program;
import java.util.ArrayList;
import java.util.List;

/** Compares each VM with itself, without a recording and with one. */
public final class Recording implements Group {
    /** Seconds, from runs that followed each other. */
    private record Round(double off, double usual, double profile) {}

    @Override
    public String description() {
        return "what a flight recording adds to start-up and throughput";
    }

    @Override
    public void run(Settings settings) throws Exception {
        System.out.printf("%nTime that a recording adds, as the median over rounds of off, default and profile%n");
        System.out.printf("%-12s %-8s %11s %11s%n", "", "", "default", "profile");
        List<Program> hello = new Settings(settings.runs(), "Hello", settings.scoreboard()).workloads("startup");
        for (String vm : List.of("cortado", "java")) {
            List<Round> rounds = rounds(vm, hello, "args", settings.runs().orElse(11));
            System.out.printf("%-12s %-8s %+8.1f ms %+8.1f ms%n", "start-up", vm,
                    median(rounds, round -> 1000 * (round.usual() - round.off())),
                    median(rounds, round -> 1000 * (round.profile() - round.off())));
        }
        List<Round> rounds = rounds("cortado", settings.workloads("throughput"), "large", settings.runs().orElse(3));
        System.out.printf("%-12s %-8s %+10.1f%% %+10.1f%%%n", "throughput", "cortado",
                median(rounds, round -> 100 * (round.usual() / round.off() - 1)),
                median(rounds, round -> 100 * (round.profile() / round.off() - 1)));
    }

    private static List<Round> rounds(String vm, List<Program> workloads, String size, int runs) throws Exception {
        String recording = vm + " -XX:StartFlightRecording:filename=bench.jfr,settings=";
        List<Round> rounds = new ArrayList<>();
        for (Program workload : workloads) {
            for (int run = 0; run < runs; run++) {
                rounds.add(new Round(Measurement.take(vm, workload, size).seconds(),
                        Measurement.take(recording + "default", workload, size).seconds(),
                        Measurement.take(recording + "profile", workload, size).seconds()));
            }
        }
        return rounds;
    }
}
