package bench.groups;

import bench.Group;
import bench.Settings;
import common.Project;
import common.ToolError;

/** The simulated students are in tests/browser/class_load.js. */
public final class Server implements Group {
    @Override
    public String description() {
        return "the class server with 80 students: steps, runs, and a crowd at a deadline";
    }

    @Override
    public void run(Settings settings) throws Exception {
        ProcessBuilder node = new ProcessBuilder("node", Project.ROOT.resolve("tests/browser/class_load.js").toString());
        node.environment().put("CORTADO_BUILD", Project.BUILD.toString());
        if (node.inheritIO().start().waitFor() != 0) {
            throw new ToolError("tests/browser/class_load.js failed");
        }
    }
}
