package bench.groups;

import bench.Group;
import bench.NodeScript;
import bench.Settings;

/** The measuring is done in the browser, by tests/browser/redraw.js. */
public final class Viewer implements Group {
    @Override
    public String description() {
        return "the viewer's redraw after a short run, and after 100,000 events";
    }

    @Override
    public void run(Settings settings) throws Exception {
        NodeScript.run("tests/browser/redraw.js");
    }
}
