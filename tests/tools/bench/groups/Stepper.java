package bench.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import bench.Group;
import bench.Settings;
import bench.Statistics;
import common.Compiler;
import common.Project;
import common.ToolError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Drives cortado-lab step through a pipe, and times each command from sending it to its whole reply. */
public final class Stepper implements Group {
    private static final int REPEATS = 100;
    private static final Pattern EVENTS_OMITTED = Pattern.compile("\"events_omitted\":(\\d+)");

    @Override
    public String description() {
        return "time to the stepper's first prompt, and for a step, a back and a redraw";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Path classes = Compiler.compile(settings.workloads("stepper").get(0));
        System.out.printf("%-40s %11s %9s %9s%n", "", "median (ms)", "most (ms)", "aim (ms)");
        List<Double> starts = new ArrayList<>();
        for (int run = 0; run < settings.runs().orElse(5); run++) {
            long start = System.nanoTime();
            try (Lab lab = new Lab(classes)) {
                lab.execute("breaks");
                starts.add(millisSince(start));
            }
        }
        report("first prompt, for a class file", starts, 300);

        try (Lab lab = new Lab(classes)) {
            timeCommands(lab, "at main");
            lab.execute("break afterwards");
            Matcher omitted = EVENTS_OMITTED.matcher(lab.execute("continue"));
            if (!omitted.find() || Long.parseLong(omitted.group(1)) < 100_000) {
                throw new ToolError("the workload no longer makes 100,000 events");
            }
            timeCommands(lab, "after " + omitted.group(1) + " events");
        }
    }

    private static void timeCommands(Lab lab, String when) throws IOException {
        for (String command : List.of("step", "back", "where")) {
            List<Double> times = new ArrayList<>();
            for (int i = 0; i < REPEATS; i++) {
                long start = System.nanoTime();
                lab.execute(command);
                times.add(millisSince(start));
            }
            report((command.equals("where") ? "redraw" : command) + ", " + when, times, 50);
        }
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }

    private static void report(String what, List<Double> millis, int aim) {
        System.out.printf(
                "%-40s %11.1f %9.1f %9d%n", what, Statistics.median(millis, m -> m), Collections.max(millis), aim);
    }

    private static final class Lab implements AutoCloseable {
        private final Process process;
        private final PrintStream commands;
        private final BufferedReader replies;

        Lab(Path classes) throws IOException {
            String executable = Project.BUILD.resolve("bin/cortado-lab").toString();
            process = new ProcessBuilder(executable, "step", "--json", "-Xmn256k", "-cp", classes.toString(), "Busy")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            commands = new PrintStream(process.getOutputStream(), true, UTF_8);
            replies = process.inputReader(UTF_8);
        }

        String execute(String command) throws IOException {
            commands.println(command);
            String reply = replies.readLine();
            if (reply == null || !reply.contains("\"ok\":true")) {
                throw new ToolError("cortado-lab did not carry out " + command + ": " + reply);
            }
            return reply;
        }

        @Override
        public void close() {
            process.destroy();
        }
    }
}
