package apps;

import common.App;
import common.Command;
import common.Folders;
import common.Options;
import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import runner.Diff;

/** Runs real applications on java and on cortado, and compares what they print and write. */
public final class Main {
    private static final String USAGE = """
            Usage: run-apps [OPTION...]
              --app NAME       a row of tests/apps/apps.txt (default: all); may be repeated
              --flags 'FLAGS'  cortado's flags for a run; may be repeated
                               (default: none, then -Xint, then a small young generation and code cache, then other collectors)
            """;
    private static final List<String> USUAL_FLAGS = List.of("", "-Xint", "-Xmn1m -XX:ReservedCodeCacheSize=1m",
            "-XX:Collector=semispace", "-XX:Collector=mark-sweep", "-XX:Collector=concurrent -XX:+ConcurrentGCALot");
    private static final Duration LIMIT = Duration.ofMinutes(5);

    /** {@code lines} are stdout, stderr, and a digest of each file written. */
    private record Run(Command command, Command.Outcome outcome, List<String> lines) {}

    private Main() {}

    public static void main(String[] args) throws Exception {
        Options.runTool(args, USAGE, Main::checkAll);
    }

    private static boolean checkAll(Options options) throws IOException, InterruptedException {
        List<String> flagSets = options.values("--flags").isEmpty() ? USUAL_FLAGS : options.values("--flags");
        int failed = 0;
        for (App app : select(options.values("--app"))) {
            Run expected = run(app, "java", "");
            if (expected.outcome().status() != 0 || expected.lines().isEmpty()) {
                throw new ToolError("%s does not work on java. ./dev test --apps installs it.%n%s%n%s"
                        .formatted(app.name(), expected.command(), expected.outcome().stderr()));
            }
            for (String flags : flagSets) {
                failed += agrees(app.name() + " " + flags, expected, run(app, "cortado", flags)) ? 0 : 1;
            }
        }
        System.out.println(failed + " failed");
        return failed == 0;
    }

    private static List<App> select(List<String> names) throws IOException, InterruptedException {
        List<App> all = App.readTable();
        List<String> known = all.stream().map(App::name).toList();
        if (!known.containsAll(names)) {
            throw new ToolError("--app takes one of " + String.join(", ", known));
        }
        return all.stream().filter(app -> names.isEmpty() || names.contains(app.name())).toList();
    }

    private static Run run(App app, String vm, String flags) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(Project.vm(vm).toString()));
        words.addAll(Program.splitWords(flags));
        Command command = app.command(words);
        Path scratch = Files.createTempDirectory("cortado-app");
        try {
            Command.Outcome outcome = command.runIn(scratch, LIMIT);
            List<String> lines = new ArrayList<>((outcome.stdout() + outcome.stderr()).lines().toList());
            lines.removeIf(line -> line.startsWith("cortado: warning: with -XX:Seed, SecureRandom"));
            for (Path file : Folders.filesBelow(scratch.resolve("work"))) {
                lines.add(scratch.relativize(file) + " " + UUID.nameUUIDFromBytes(Files.readAllBytes(file)));
            }
            return new Run(command, outcome, lines);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static boolean agrees(String title, Run expected, Run actual) {
        List<String> report = new ArrayList<>(Diff.between(expected.lines(), actual.lines()));
        if (actual.outcome().killedFor() != null) {
            report.add("it " + actual.outcome().killedFor());
        } else if (actual.outcome().status() != 0) {
            report.add("it exited with " + actual.outcome().status());
        }
        System.out.printf("%-4s %-46s %6.2f s (java: %.2f s)%n", report.isEmpty() ? "ok" : "FAIL", title,
                actual.outcome().seconds(), expected.outcome().seconds());
        if (!report.isEmpty()) {
            System.out.print((String.join("\n", report) + "\nto repeat: " + actual.command()).indent(2));
        }
        return report.isEmpty();
    }
}
