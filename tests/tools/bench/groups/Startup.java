package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import java.util.List;

public final class Startup implements Group {
    @Override
    public String description() {
        return "short programs, against java without and with its class archive and JIT";
    }

    @Override
    public void run(Settings settings) throws Exception {
        for (String peer : List.of("java -Xshare:off -Xint", "java")) {
            new Race("cortado", peer, "args", settings.runs().orElse(11)).run(settings.workloads("startup"));
        }
    }
}
