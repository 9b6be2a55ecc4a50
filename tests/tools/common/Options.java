package common;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The command line of a tool whose options all take a value. Its usage text says which there are. */
public final class Options {
    /** Returns whether its check passed. */
    public interface Tool {
        boolean run(Options options) throws IOException, InterruptedException;
    }

    private final List<String> args;

    private Options(List<String> args, String usage) {
        this.args = args;
        for (int i = 0; i < args.size(); i += 2) {
            if (!args.get(i).startsWith("--") || !usage.contains("  " + args.get(i) + " ")) {
                throw new ToolError("unknown option " + args.get(i) + "; see --help");
            }
            if (i + 1 == args.size()) {
                throw new ToolError(args.get(i) + " needs a value; see --help");
            }
        }
    }

    /** Exits with 0 if the check passed, 1 if it failed, and 2 if it could not be made. */
    public static void runTool(String[] args, String usage, Tool tool) throws IOException, InterruptedException {
        if (List.of(args).contains("--help")) {
            System.out.print(usage);
            return;
        }
        try {
            System.exit(tool.run(new Options(List.of(args), usage)) ? 0 : 1);
        } catch (ToolError error) {
            System.err.println("Error: " + error.getMessage());
            System.exit(2);
        }
    }

    public List<String> values(String option) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < args.size(); i += 2) {
            if (args.get(i).equals(option)) {
                values.add(args.get(i + 1));
            }
        }
        return values;
    }

    public int number(String option, int fallback) {
        List<String> values = values(option);
        return values.isEmpty() ? fallback : ToolError.requirePositive(option, values.get(values.size() - 1));
    }
}
