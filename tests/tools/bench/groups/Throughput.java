package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;

public final class Throughput implements Group {
    @Override
    public String description() {
        return "the throughput workloads at their large size, against JDK 25's C2";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Race race = new Race("cortado", "java25 -XX:+UseSerialGC", settings.runs().orElse(3));
        settings.scoreboard().add("Throughput", Target.NONE.faster(1.7).noneBelow(1).inMemory(0.3),
                race.run(settings.workloads("throughput", "large")));
    }
}
