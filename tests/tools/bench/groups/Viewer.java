package bench.groups;

import bench.Group;
import bench.Settings;
import common.Project;
import common.ToolError;

/** The measuring is done in the browser, by tests/browser/redraw.js. */
public final class Viewer implements Group {
    @Override
    public String description() {
        return "the viewer's redraw after a short run, and after 100,000 events";
    }

    @Override
    public void run(Settings settings) throws Exception {
        ProcessBuilder node = new ProcessBuilder("node", Project.ROOT.resolve("tests/browser/redraw.js").toString());
        node.environment().put("CORTADO_BUILD", Project.BUILD.toString());
        if (node.inheritIO().start().waitFor() != 0) {
            throw new ToolError("tests/browser/redraw.js failed");
        }
    }
}
