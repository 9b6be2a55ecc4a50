package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;
import bench.Workload;
import java.util.List;

public final class Startup implements Group {
    @Override
    public String description() {
        return "short programs, against java without and with its class archive and JIT, and against -Xint";
    }

    @Override
    public void run(Settings settings) throws Exception {
        List<Workload> workloads = settings.workloads("startup", "args");
        int runs = settings.runs().orElse(11);
        new Race("cortado", "java -Xshare:off -Xint", runs).run(workloads);
        new Race("cortado", "cortado -Xint", runs).run(workloads);
        settings.scoreboard().add(
                "Start-up", Target.NONE.faster(2).inMemory(0.5), new Race("cortado", "java", runs).run(workloads));
    }
}
