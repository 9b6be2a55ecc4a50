package methods;

import common.Command;
import common.Compilations;
import common.Options;
import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Runs generated methods in the interpreter and in other modes, and reports where they differ. */
public final class Main {
    private static final String USAGE = """
            Usage: tests/tools/random-methods [OPTION...]
            Generates one Java method for each seed and checks that every mode agrees with cortado -Xint.
            A method that the compiler skips is a failure too.

              --first SEED     the first seed (default: 1); from 1000000 on, all are loops over arrays
              --count N        how many methods (default: 250)
              --mode NAME      batch (-Xbatch -XX:CompileThreshold=50), comp (-Xcomp), stops (batch with
                               the stepper's stop points and named locals), sse or avx2 (batch with vectors of
                               at most that width), a collector's name (batch with that collector, which runs
                               often, and with -XX:+DeoptimizeALot), or java (the JDK's own VM); may be repeated
                               (default: the first three)
              --flags 'FLAGS'  more flags for all modes but java
              --limit SECONDS  the time allowed for one process, which runs up to 250 methods (default: 120)
              --failures N     stop after this many differences (default: 3)
            """;

    private final int first;
    private final int count;
    private final List<String> modes;
    private final String flags;
    private final Duration limit;
    private final int maxFailures;
    private int failures;

    private Main(Options options) {
        first = options.number("--first", 1);
        count = options.number("--count", Batch.MAX_COUNT);
        modes = options.values("--mode").isEmpty() ? List.of("batch", "comp", "stops") : options.values("--mode");
        flags = String.join(" ", options.values("--flags"));
        limit = Duration.ofSeconds(options.number("--limit", 120));
        maxFailures = options.number("--failures", 3);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Options.runTool(args, USAGE, options -> new Main(options).run());
    }

    private boolean run() throws IOException, InterruptedException {
        int seed = first;
        while (seed < first + count && failures < maxFailures) {
            Batch batch = new Batch(seed, Math.min(Batch.MAX_COUNT, first + count - seed));
            check(batch);
            seed = batch.end();
        }
        System.out.printf("Seeds %d to %d in %s: %d differences%n", first, seed - 1, modes, failures);
        return failures == 0;
    }

    /** The batch's files are kept if it shows a difference. */
    private void check(Batch batch) throws IOException, InterruptedException {
        batch.compile();
        Command reference = batch.command(cortado("-Xint"), batch.first());
        Command.Outcome outcome = reference.run(limit);
        List<String> expected = results(outcome);
        if (outcome.status() != 0 || expected.size() != batch.count()) {
            throw new ToolError("the interpreter " + ending(outcome) + "\n" + reference);
        }
        int failuresBefore = failures;
        for (String mode : modes) {
            for (int seed = batch.first(); seed < batch.end() && failures < maxFailures; ) {
                seed = compare(batch, seed, mode, expected);
            }
        }
        if (failures == failuresBefore) {
            batch.delete();
        }
    }

    /** Returns the seed to go on from, which is the batch's end unless the VM died. */
    private int compare(Batch batch, int from, String mode, List<String> expected)
            throws IOException, InterruptedException {
        Command command = batch.command(vm(mode), from);
        Command.Outcome outcome = command.run(limit);
        List<String> found = results(outcome);
        Set<String> compiled = Compilations.installed(outcome);
        for (int seed = from; seed < batch.end() && failures < maxFailures; seed++) {
            String wanted = expected.get(seed - batch.first());
            if (seed - from == found.size()) {
                report(seed, mode, wanted, "the VM " + ending(outcome), command);
                return seed + 1;
            }
            if (!found.get(seed - from).equals(wanted)) {
                report(seed, mode, wanted, found.get(seed - from), command);
            } else if (!mode.equals("java") && !compiled.contains("Batch::m" + seed)) {
                report(seed, mode, wanted, "the same, but the method never ran as compiled code", command);
            }
        }
        if (outcome.status() != 0 && failures < maxFailures) {
            report(batch.end() - 1, mode, "status 0", "the VM " + ending(outcome), command);
        }
        return batch.end();
    }

    /** Leaves out what flags such as -XX:+PrintCompilation print. */
    private static List<String> results(Command.Outcome outcome) {
        return outcome.stdout().lines().filter(line -> line.matches("\\d+: digest .*")).toList();
    }

    private static String ending(Command.Outcome outcome) {
        String how = outcome.killedFor() != null ? outcome.killedFor() : "ended with status " + outcome.status();
        return how + "\n" + String.join("\n", Compilations.otherErrors(outcome).lines().limit(25).toList());
    }

    private void report(int seed, String mode, String expected, String found, Command command) {
        failures++;
        Command alone = new Command(List.of("tests/tools/random-methods", "--first", Integer.toString(seed),
                "--count", "1", "--mode", mode, "--flags", flags), "");
        System.out.printf("""
                Seed %d differs in mode %s.
                %s  -Xint: %s
                  %s: %s
                  Repeat it alone: %s
                  Repeat its batch: %s

                """, seed, mode, Generator.source(seed), expected, mode, found, alone, command);
    }

    private List<String> vm(String mode) {
        return switch (mode) {
            case "batch" -> compiling("-XX:CompileThreshold=50");
            case "comp" -> compiling("-Xcomp");
            case "stops" -> compiling("-XX:CompileThreshold=50 -XX:+CompiledStopPoints -XX:+KeepNamedLocals");
            case "sse" -> compiling("-XX:CompileThreshold=50 -XX:MaxVectorSize=16");
            case "avx2" -> compiling("-XX:CompileThreshold=50 -XX:MaxVectorSize=32");
            case "none" -> compiling("-XX:CompileThreshold=50 -XX:+DeoptimizeALot -XX:Collector=none");
            case "generational", "semispace", "mark-sweep", "concurrent" ->
                    compiling("-XX:CompileThreshold=50 -XX:+DeoptimizeALot -XX:GCALotInterval=5000 -XX:Collector=" + mode);
            case "java" -> List.of(Project.vm("java").toString(), "-Xint");
            default -> throw new ToolError("unknown mode '" + mode + "': --help lists the modes");
        };
    }

    private List<String> compiling(String when) {
        return cortado(String.join(" ", when, "-XX:+VerifyIR", String.join(" ", Compilations.FLAGS), flags));
    }

    private static List<String> cortado(String flags) {
        List<String> words = new ArrayList<>(List.of(Project.vm("cortado").toString()));
        words.addAll(Program.splitWords(flags));
        return words;
    }
}
