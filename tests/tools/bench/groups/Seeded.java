package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;

/** Compares cortado with itself. With a seed, the aim is a speed-up of at least 0.33x. */
public final class Seeded implements Group {
    @Override
    public String description() {
        return "what a seed costs the interpreter, with one thread and with several";
    }

    @Override
    public void run(Settings settings) throws Exception {
        int runs = settings.runs().orElse(3);
        Race seeded = new Race("cortado -Xint -XX:Seed=1", "cortado -Xint", runs);
        seeded.run(settings.workloads("throughput", "small"));
        seeded.run(settings.workloads("threads", "small"));
        if (System.getenv("CORTADO_BASELINE") != null) {
            new Race("cortado -Xint", "baseline -Xint", runs).run(settings.workloads("throughput", "small"));
        }
    }
}
