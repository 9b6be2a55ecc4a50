package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;
import common.Project;

public final class Interpreter implements Group {
    @Override
    public String description() {
        return "the throughput workloads at their small size, interpreted here and on JDK 25";
    }

    @Override
    public void run(Settings settings) throws Exception {
        boolean hasPeer = Project.installedJdk(25).isPresent();
        String peer = (hasPeer ? "java25" : "java") + " -Xint -XX:+UseSerialGC";
        if (!hasPeer) {
            System.out.printf("%nJDK 25 is not installed, so the peer is JDK %d's interpreter.%n", Project.release());
        }
        Race.Result result =
                new Race("cortado -Xint", peer, settings.runs().orElse(3)).run(settings.workloads("throughput", "small"));
        if (hasPeer) {
            settings.scoreboard().add("Interpreter", Target.NONE.faster(1.5).noneBelow(0.9), result);
        } else {
            settings.scoreboard().add("Interpreter", result, "not judged: its peer is JDK 25, which is not installed");
        }
    }
}
