package common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A child process, run in an empty folder of its own, with limits on its time and output. */
public record Command(List<String> words, String stdin) {
    private static final int MAX_OUTPUT_BYTES = 16 << 20;
    private static final long CHECK_INTERVAL_MILLIS = 200;

    /** How a run ended. {@code killedFor} is null unless the process passed a limit. */
    public record Outcome(int status, String stdout, String stderr, double seconds, String killedFor) {}

    public Outcome run(Duration limit) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("cortado-run");
        try {
            return runIn(scratch, limit);
        } finally {
            Folders.delete(scratch);
        }
    }

    /** The process runs in {@code scratch}/work, where the caller may look at the files that it wrote. */
    public Outcome runIn(Path scratch, Duration limit) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(Files.createDirectory(scratch.resolve("work")).toFile())
                .redirectInput(Files.writeString(scratch.resolve("stdin"), stdin).toFile())
                .redirectOutput(scratch.resolve("stdout").toFile())
                .redirectError(scratch.resolve("stderr").toFile());
        builder.environment().put("JAVA_HOME", Project.JDK.toString());
        builder.environment().put("CORTADO_ROOT", Project.ROOT.toString());

        long start = System.nanoTime();
        Process process = builder.start();
        String killedFor = awaitWithinLimits(process, builder, limit);
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Outcome(process.waitFor(), read(builder.redirectOutput().file()),
                read(builder.redirectError().file()), seconds, killedFor);
    }

    private static String awaitWithinLimits(Process process, ProcessBuilder builder, Duration limit)
            throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!process.waitFor(CHECK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
            long written = builder.redirectOutput().file().length() + builder.redirectError().file().length();
            if (written > MAX_OUTPUT_BYTES) {
                kill(process);
                return "printed more than " + (MAX_OUTPUT_BYTES >> 20) + " MB";
            }
            if (System.nanoTime() - deadline > 0) {
                kill(process);
                return "ran for more than " + limit.toSeconds() + " s";
            }
        }
        return null;
    }

    private static void kill(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private static String read(File file) throws IOException {
        try (InputStream in = Files.newInputStream(file.toPath())) {
            return new String(in.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
        }
    }

    /** The command as it would be typed in a shell. */
    @Override
    public String toString() {
        String line = words.stream().map(Command::quote).collect(Collectors.joining(" "));
        return stdin.isEmpty() ? line : "printf %s " + quote(stdin) + " | " + line;
    }

    private static String quote(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
