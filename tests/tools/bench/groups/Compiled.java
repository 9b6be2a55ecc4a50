package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;

public final class Compiled implements Group {
    @Override
    public String description() {
        return "the throughput workloads at their large size against C1, and start-up against -Xint";
    }

    @Override
    public void run(Settings settings) throws Exception {
        new Race("cortado", "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC", "large", settings.runs().orElse(3))
                .run(settings.workloads("throughput"));
        new Race("cortado", "cortado -Xint", "args", settings.runs().orElse(11)).run(settings.workloads("startup"));
    }
}
