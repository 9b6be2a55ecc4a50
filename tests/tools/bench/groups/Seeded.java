package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;

/** Compares cortado with itself. The aim is a speed-up of at least 0.33x. */
public final class Seeded implements Group {
    @Override
    public String description() {
        return "what a seed costs the interpreter, with one thread and with several";
    }

    @Override
    public void run(Settings settings) throws Exception {
        new Race("cortado -Xint -XX:Seed=1", "cortado -Xint", "small", settings.runs().orElse(3))
                .run(settings.workloads("throughput"));
    }
}
