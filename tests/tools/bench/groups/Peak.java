package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;

public final class Peak implements Group {
    @Override
    public String description() {
        return "workloads on which C2 is at its best, against JDK 25's C2";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Race race = new Race("cortado", "java25 -XX:+UseSerialGC", settings.runs().orElse(3));
        settings.scoreboard().add("Peak", Target.NONE.faster(1.1).noneBelow(0.6).inMemory(0.3),
                race.run(settings.workloads("peak", "large")));
    }
}
