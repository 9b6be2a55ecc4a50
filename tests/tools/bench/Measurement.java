package bench;

import common.Command;
import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One successful run of a whole process: its wall time, peak resident memory and output. */
public record Measurement(double seconds, double peakMegabytes, String stdout, String stderr) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** {@code size} is the directive that holds the program's arguments, such as "small". */
    public static Measurement take(String vm, Program program, String size) throws IOException, InterruptedException {
        return take(vm, Workload.of(program, size));
    }

    /** Runs a workload once. {@code vm} is a name that {@link Project#vm} knows, and then flags. */
    public static Measurement take(String vm, Workload workload) throws IOException, InterruptedException {
        Path peakFile = Files.createTempFile("cortado-peak", null);
        try {
            Command.Outcome outcome = workload.launch().on(underGnuTime(vm, peakFile)).run(LIMIT);
            if (outcome.status() != 0) {
                String cause = outcome.killedFor() != null ? outcome.killedFor() : "exited with " + outcome.status();
                throw new ToolError(workload.name() + " on " + vm + " " + cause + "\n" + outcome.stderr());
            }
            double peakKilobytes = Double.parseDouble(Files.readString(peakFile));
            return new Measurement(outcome.seconds(), peakKilobytes / 1024, outcome.stdout(), outcome.stderr());
        } finally {
            Files.delete(peakFile);
        }
    }

    private static List<String> underGnuTime(String vm, Path peakFile) {
        List<String> words = new ArrayList<>(Program.splitWords(vm));
        String name = words.set(0, Project.vm(words.get(0)).toString());
        words.addAll(0, List.of("/usr/bin/time", "--format=%M", "--output=" + peakFile));
        if (name.endsWith("25")) {
            words.addAll(0, List.of("/usr/bin/env", "JAVA_HOME=" + Project.jdk25()));
        }
        return words;
    }
}
