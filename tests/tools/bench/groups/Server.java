package bench.groups;

import bench.Group;
import bench.NodeScript;
import bench.Settings;

/** The simulated students are in tests/browser/class_load.js. */
public final class Server implements Group {
    @Override
    public String description() {
        return "the class server with 80 students: steps, runs, and a crowd at a deadline";
    }

    @Override
    public void run(Settings settings) throws Exception {
        NodeScript.run("tests/browser/class_load.js");
    }
}
