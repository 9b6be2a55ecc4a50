package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;
import bench.Workload;
import common.App;
import java.util.List;

public final class Apps implements Group {
    private static final List<String> NAMES = List.of("javac", "ecj", "rhino", "h2", "clojure", "jython");

    @Override
    public String description() {
        return "javac, ecj, Rhino, H2, Clojure and Jython against java";
    }

    @Override
    public void run(Settings settings) throws Exception {
        List<Workload> apps = settings.chosenFrom(
                App.readTable().stream().filter(app -> NAMES.contains(app.name())).map(Workload::of).toList());
        settings.scoreboard().add("Applications", Target.NONE.noneBelow(0.7),
                new Race("cortado", "java", settings.runs().orElse(3)).run(apps));
    }
}
