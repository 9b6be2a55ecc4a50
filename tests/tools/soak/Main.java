package soak;

import common.Command;
import common.Compiler;
import common.Folders;
import common.Options;
import common.Program;
import common.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordingFile;

/** Runs tests/soak/Soak.java for a long time, sends it commands, and watches its footprint. */
public final class Main {
    private static final String USAGE = """
            Usage: run-soak [OPTION...]
              --minutes N      how long to run (default: 30)
              --flags 'FLAGS'  more flags for cortado
            """;
    private static final List<String> COMMANDS = List.of("Thread.print -l", "GC.class_histogram", "Compiler.codelist",
            "JFR.dump filename=dump.jfr path-to-gc-roots=true", "VM.native_memory summary", "Compiler.sweep",
            "GC.leaks", "GC.class_histogram -all", "Compiler.queue", "GC.heap_info", "JFR.check");
    /** A run in which one of these stayed at zero has not tested what it claims to. */
    private static final List<String> ACTIVITIES = List.of("full_collections", "compilations",
            "osr_compilations", "lost_bets", "forced_deoptimizations", "methods_reclaimed", "unloaded_classes");
    private static final Map<String, List<String>> ACTIVITIES_OF_COLLECTOR = Map.of(
            "generational", List.of("young_collections"),
            "concurrent", List.of("concurrent_cycles", "barrier_entries"));
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder = Files.createTempDirectory("cortado-soak");
    private final List<String> faults = new ArrayList<>();
    private final List<String> activities = new ArrayList<>(ACTIVITIES);
    private final Footprint footprint = new Footprint();
    private final Process vm;
    private String statistics = "";

    private Main(List<String> flags) throws IOException, InterruptedException {
        Path source = Project.ROOT.resolve("tests/soak/Soak.java");
        Program program = new Program("Soak", source, Files.readAllLines(source));
        activities.addAll(ACTIVITIES_OF_COLLECTOR.getOrDefault(program.collector(List.of(), flags), List.of()));
        Command command =
                program.command(List.of(Project.vm("cortado").toString()), flags, Compiler.compile(program), List.of());
        ProcessBuilder builder = new ProcessBuilder(command.words()).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", Project.JDK.toString());
        vm = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    public static void main(String[] args) throws Exception {
        Options.runTool(args, USAGE, options -> {
            Duration duration = Duration.ofMinutes(options.number("--minutes", 30));
            return new Main(Program.splitWords(String.join(" ", options.values("--flags")))).run(duration);
        });
    }

    private boolean run(Duration duration) throws IOException, InterruptedException {
        try (BufferedReader output = vm.inputReader()) {
            output.readLine(); // Until it has started, jcmd's signal would end it.
            watch(duration);
            stop();
            if (faults.isEmpty()) {
                checkResults(output.lines().collect(Collectors.joining("\n")));
            }
        } finally {
            vm.destroyForcibly().waitFor();
            Folders.delete(folder);
        }
        faults.forEach(fault -> System.out.println("FAIL " + fault));
        return faults.isEmpty();
    }

    private void watch(Duration duration) throws IOException, InterruptedException {
        long pauseSeconds = Math.min(1 + duration.toMinutes() / 2, 10);
        long end = System.nanoTime() + duration.toNanos();
        for (int turn = 0; faults.isEmpty() && System.nanoTime() - end < 0; turn++) {
            if (vm.waitFor(pauseSeconds, TimeUnit.SECONDS)) {
                faults.add("the VM ended early");
                return;
            }
            jcmd(COMMANDS.get(turn % COMMANDS.size()));
            statistics = jcmd("VM.statistics");
            footprint.add(statistics);
        }
    }

    private String jcmd(String command) throws IOException, InterruptedException {
        List<String> words = List.of(Project.JDK.resolve("bin/jcmd").toString(), "-J-XX:TieredStopAtLevel=1",
                Long.toString(vm.pid()), command);
        Command.Outcome outcome = new Command(words, "").run(PATIENCE);
        if (outcome.status() != 0) {
            faults.add("jcmd " + command + " failed:\n" + outcome.stdout() + outcome.stderr());
        }
        return outcome.stdout();
    }

    private void stop() throws IOException, InterruptedException {
        vm.getOutputStream().close();
        if (!vm.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            faults.add("the VM does not end. Its threads:\n" + jcmd("Thread.print"));
        } else if (vm.exitValue() != 0) {
            faults.add("the VM exited with " + vm.exitValue());
        }
    }

    private void checkResults(String output) throws IOException {
        System.out.println(output.lines().findFirst().orElseThrow());
        for (String activity : activities) {
            Matcher count = Pattern.compile("\\b" + activity + "\\W+(\\d+)").matcher(statistics + output);
            requireSome(activity, count.find() ? Long.parseLong(count.group(1)) : 0);
        }
        for (String recording : List.of("dump.jfr", "soak.jfr")) {
            requireSome("events in " + recording, RecordingFile.readAllEvents(folder.resolve(recording)).size());
        }
        faults.addAll(footprint.report());
    }

    private void requireSome(String what, long count) {
        System.out.printf("%-26s %8d%n", what, count);
        if (count == 0) {
            faults.add("there were no " + what);
        }
    }
}
