package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;

public final class Compiled implements Group {
    @Override
    public String description() {
        return "the throughput workloads at their large size against C1";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Race race = new Race("cortado", "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC", settings.runs().orElse(3));
        settings.scoreboard().add("Compiled", Target.NONE.faster(1.4).noneBelow(0.9).inMemory(1),
                race.run(settings.workloads("throughput", "large")));
    }
}
