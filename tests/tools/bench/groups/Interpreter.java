package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;

public final class Interpreter implements Group {
    @Override
    public String description() {
        return "the throughput workloads at their small size, interpreted on both VMs";
    }

    @Override
    public void run(Settings settings) throws Exception {
        new Race("cortado -Xint", "java -Xint", "small", settings.runs().orElse(3))
                .run(settings.workloads("throughput"));
    }
}
