package runner;

import common.Program;
import common.ToolError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The runner's command line. */
final class Options {
    static final String USAGE = """
            Usage: tests/tools/run-programs [OPTION...] [FILTER...]
            Runs the programs whose AREA/Name contains a FILTER (default: all) and checks their output.

              --mode NAME      a row of tests/programs/modes.txt (default: cortado)
              --flags 'FLAGS'  more flags for the VM
              --limit SECONDS  the time allowed for one program (default: 120)
              --jobs N         how many run at once (default: one for each processor)
              --folder PATH    take programs from here instead of tests/programs and samples
              --verbose        list passes too, with their times

            CORTADO_BUILD names the build folder (default: build), and CORTADO_JDK another JDK to run on.
            docs/internals/testing.md lists the directives.
            """;

    String mode = "cortado";
    List<String> flags = new ArrayList<>();
    Duration limit = Duration.ofSeconds(120);
    int jobs = Runtime.getRuntime().availableProcessors();
    Path folder;
    boolean verbose;
    boolean help;
    private final List<String> filters = new ArrayList<>();

    Options(String[] args) {
        for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            switch (arg) {
                case "--mode" -> mode = value(arg, rest);
                case "--flags" -> flags.addAll(Program.splitWords(value(arg, rest)));
                case "--limit" -> limit = Duration.ofSeconds(ToolError.requirePositive(arg, value(arg, rest)));
                case "--jobs" -> jobs = ToolError.requirePositive(arg, value(arg, rest));
                case "--folder" -> folder = Path.of(value(arg, rest)).toAbsolutePath();
                case "--verbose" -> verbose = true;
                case "--help" -> help = true;
                default -> addFilter(arg);
            }
        }
    }

    private static String value(String option, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new ToolError(option + " needs a value; see --help");
        }
        return rest.next();
    }

    private void addFilter(String arg) {
        if (arg.startsWith("-")) {
            throw new ToolError("unknown option " + arg + "; see --help");
        }
        filters.add(arg);
    }

    boolean selects(Program program) {
        return filters.isEmpty() || filters.stream().anyMatch(program.name()::contains);
    }
}
