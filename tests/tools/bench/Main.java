package bench;

import common.Folders;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** ./dev bench: runs the chosen groups, or all of them. */
public final class Main {
    private static final String USAGE = """
            Usage: ./dev bench [--runs=N] [--only=NAME] [GROUP...]
              --runs=N     how often each workload runs (default: the group's choice)
              --only=NAME  only the workloads whose names contain NAME

            Groups (default: all):
            """;

    private Main() {}

    public static void main(String[] args) throws Exception {
        try {
            Map<String, Group> groups = findGroups();
            if (List.of(args).contains("--help")) {
                System.out.print(USAGE);
                groups.forEach((name, group) -> System.out.printf("  %-14s %s%n", name, group.description()));
            } else {
                run(groups, args);
            }
        } catch (ToolError e) {
            System.err.println("bench: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void run(Map<String, Group> groups, String[] args) throws Exception {
        OptionalInt runs = OptionalInt.empty();
        String only = "";
        List<Group> chosen = new ArrayList<>();
        for (String arg : args) {
            String value = arg.substring(arg.indexOf('=') + 1);
            if (arg.startsWith("--runs=")) {
                runs = OptionalInt.of(ToolError.requirePositive("--runs", value));
            } else if (arg.startsWith("--only=")) {
                only = value;
            } else if (groups.containsKey(arg)) {
                chosen.add(groups.get(arg));
            } else {
                throw new ToolError("'" + arg + "' is neither an option nor a group; see ./dev bench --help");
            }
        }
        System.out.printf("JDK %d, %d processors%n", Project.release(), Runtime.getRuntime().availableProcessors());
        Settings settings = new Settings(runs, only, new Scoreboard());
        for (Group group : chosen.isEmpty() ? groups.values() : chosen) {
            group.run(settings);
        }
        settings.scoreboard().print();
    }

    private static Map<String, Group> findGroups() throws IOException, ReflectiveOperationException {
        Map<String, Group> groups = new TreeMap<>();
        for (Path file : Folders.filesBelow(Project.ROOT.resolve("tests/tools/bench/groups"))) {
            String fileName = file.getFileName().toString();
            if (fileName.endsWith(".java")) {
                String className = fileName.replace(".java", "");
                String name = className.replaceAll("(?<=.)(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
                groups.put(name, (Group) Class.forName("bench.groups." + className).getConstructor().newInstance());
            }
        }
        return groups;
    }
}
