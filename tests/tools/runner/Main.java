package runner;

import common.Command;
import common.Compilations;
import common.Compiler;
import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs test programs in one mode and compares each with the expectations in its comments. */
public final class Main {
    /** A program may be skipped in a sanitized build as it may in a mode. */
    private static final String SANITIZED = "sanitized";

    private final Options options;
    private final Map<String, Mode> modes = Mode.readTable();
    private final Mode mode;
    private final List<String> vm;

    private Main(Options options) throws IOException {
        this.options = options;
        mode = modeNamed(options.mode);
        vm = mode.command();
    }

    public static void main(String[] args) throws Exception {
        try {
            Options options = new Options(args);
            if (options.help) {
                System.out.print(Options.USAGE);
                return;
            }
            System.exit(new Main(options).runAll() ? 0 : 1);
        } catch (ToolError e) {
            System.err.println("run-programs: " + e.getMessage());
            System.exit(2);
        }
    }

    private Mode modeNamed(String name) {
        if (!modes.containsKey(name)) {
            throw new ToolError("unknown mode '" + name + "': modes.txt has " + String.join(", ", modes.keySet()));
        }
        return modes.get(name);
    }

    private List<Program> findPrograms() throws IOException {
        Path folder = options.folder != null ? options.folder : Project.ROOT.resolve("tests/programs");
        List<Program> programs = new ArrayList<>(Program.findAll(folder, folder));
        if (options.folder == null) {
            List<Program> samples = Program.findAll(Project.ROOT.resolve("samples"), Project.ROOT);
            programs.addAll(samples.stream().filter(Expectation::isStatedBy).toList());
        }
        programs.removeIf(program -> !options.selects(program));
        if (programs.isEmpty()) {
            throw new ToolError("no program's AREA/Name contains the filter");
        }
        return programs;
    }

    private boolean runAll() throws IOException, InterruptedException, ExecutionException {
        List<Program> programs = findPrograms();
        if (Project.isSanitized()) {
            programs.removeIf(Main::reportsUnsanitizable);
        }
        List<Program> runnable = programs.stream()
                .filter(program -> !mode.skips(program) && program.runsOn(Project.release()) && suitsCollector(program))
                .toList();
        int failed = countFailures(runnable);
        if (runnable.size() < programs.size()) {
            System.out.println(programs.size() - runnable.size() + " skipped in mode " + mode.name());
        }
        System.out.println(runnable.size() - failed + " passed, " + failed + " failed");
        return failed == 0;
    }

    private boolean suitsCollector(Program program) {
        List<String> named = program.words("collector").stream().takeWhile(word -> !word.startsWith("(")).toList();
        if (!Program.COLLECTORS.containsAll(named)) {
            throw new ToolError(program.name() + " names an unknown collector: use " + String.join(", ", Program.COLLECTORS));
        }
        String collector = program.collector(vm, options.flags);
        return program.values("skip " + collector).isEmpty() && (named.isEmpty() || named.contains(collector));
    }

    private static boolean reportsUnsanitizable(Program program) {
        List<String> reasons = program.values("skip " + SANITIZED);
        reasons.forEach(reason -> System.out.println("Skipped " + program.name() + ": " + reason));
        return !reasons.isEmpty();
    }

    private int countFailures(List<Program> programs) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(options.jobs);
        try {
            List<Future<Boolean>> results = programs.stream().map(p -> pool.submit(() -> passes(p))).toList();
            int failed = 0;
            for (Future<Boolean> result : results) {
                failed += result.get() ? 0 : 1;
            }
            return failed;
        } finally {
            pool.shutdownNow();
        }
    }

    private boolean passes(Program program) throws InterruptedException {
        List<String> report;
        try {
            report = check(program);
        } catch (ToolError | IOException e) {
            report = List.of(e.getMessage());
        }
        if (!report.isEmpty()) {
            System.out.print("FAIL " + program.name() + "\n" + String.join("\n", report).indent(2));
        }
        return report.isEmpty();
    }

    /** The lines of a failure report; none if the program passed. */
    private List<String> check(Program program) throws IOException, InterruptedException {
        checkDirectives(program);
        Expectation expectation = Expectation.of(program, mode.vm().equals("cortado") && !options.flags.contains("-Xint"));
        List<String> overrides = new ArrayList<>(expectation.compiled().isEmpty() ? List.of() : Compilations.FLAGS);
        overrides.addAll(program.words("flags " + mode.name()));
        overrides.addAll(options.flags);
        Command command = program.command(vm, overrides, Compiler.compile(program), program.words("args"));

        Command.Outcome outcome = command.run(options.limit);
        List<String> report = expectation.differences(outcome);
        if (!report.isEmpty()) {
            report.add("to repeat: " + command);
        } else if (options.verbose) {
            System.out.println("ok   %-44s %6.2f s".formatted(program.name(), outcome.seconds()));
        }
        return report;
    }

    private void checkDirectives(Program program) {
        if (!Expectation.isStatedBy(program)) {
            throw new ToolError("it expects nothing: add an expect:, stderr: or status: comment");
        }
        String notAMode = "skip " + SANITIZED + "|skip " + Mode.LATER_JAVA + "|(?:skip|flags) (?:" + String.join("|", Program.COLLECTORS) + ")";
        program.matches("(?!(?:" + notAMode + "):)(?:skip|flags) ([\\w-]+):").forEach(this::modeNamed);
    }
}
