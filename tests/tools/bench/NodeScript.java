package bench;

import common.Project;
import common.ToolError;
import java.io.IOException;

/** For a group whose measuring is done in JavaScript. The script prints its own table. */
public final class NodeScript {
    private NodeScript() {}

    public static void run(String script) throws IOException, InterruptedException {
        ProcessBuilder node = new ProcessBuilder("node", Project.ROOT.resolve(script).toString());
        node.environment().put("CORTADO_BUILD", Project.BUILD.toString());
        if (node.inheritIO().start().waitFor() != 0) {
            throw new ToolError(script + " failed");
        }
    }
}
