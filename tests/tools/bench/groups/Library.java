package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;

public final class Library implements Group {
    @Override
    public String description() {
        return "exceptions, reflection, locks, JNI, files and the VM's other services, against java";
    }

    @Override
    public void run(Settings settings) throws Exception {
        new Race("cortado", "java", settings.runs().orElse(3)).run(settings.workloads("runtime", "args"));
    }
}
