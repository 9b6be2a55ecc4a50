package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Race;
import bench.Settings;
import bench.Target;
import bench.Workload;
import common.ToolError;
import java.util.List;
import java.util.regex.Pattern;

/** Each workload prints the time of each of its rounds. The first half of them is the warm-up, and does not count. */
public final class Warm implements Group {
    private static final Pattern ROUND = Pattern.compile("round: (\\d+) ns");
    private static final String PEER = "java25 -XX:+UseSerialGC";

    @Override
    public String description() {
        return "small object-oriented workloads, timed after warm-up, against JDK 25's C2";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Race race = new Race("cortado", PEER, settings.runs().orElse(3));
        List<Workload> workloads = settings.workloads("warm", "large");
        if (workloads.isEmpty()) {
            return;
        }
        System.out.printf("%ncortado against %s, one round after warm-up, medians of %d runs%n", PEER, race.runs());
        System.out.printf("%-18s %9s %9s %9s%n", "workload", "ms", "peer ms", "speed-up");
        double speedUps = 1;
        double memoryShares = 1;
        double worst = Double.POSITIVE_INFINITY;
        for (Workload workload : workloads) {
            Race.Turns turns = race.takeTurns(workload);
            double millis = median(turns.ours(), Warm::millisForARound);
            double peerMillis = median(turns.theirs(), Warm::millisForARound);
            System.out.printf("%-18s %9.2f %9.2f %8.2fx%n", workload.name(), millis, peerMillis, peerMillis / millis);
            speedUps *= peerMillis / millis;
            memoryShares *= turns.medians().memoryShare();
            worst = Math.min(worst, peerMillis / millis);
        }
        double root = 1.0 / workloads.size();
        settings.scoreboard().add("Warm", Target.NONE.faster(1.1).inMemory(0.3),
                new Race.Result(PEER, Math.pow(speedUps, root), worst, Math.pow(memoryShares, root)));
    }

    private static double millisForARound(Measurement run) {
        List<String> rounds = ROUND.matcher(run.stderr()).results().map(match -> match.group(1)).toList();
        if (rounds.isEmpty()) {
            throw new ToolError("the workload did not print the times of its rounds");
        }
        return median(rounds.subList(rounds.size() / 2, rounds.size()), Double::parseDouble) / 1e6;
    }
}
