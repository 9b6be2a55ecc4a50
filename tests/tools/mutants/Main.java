package mutants;

import common.Command;
import common.Compiler;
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

/** Has both VMs judge the same mutants, and compares their verdicts. */
public final class Main {
    private static final String USAGE = """
            Usage: tests/tools/mutate-classes [OPTION...]
            Changes one byte of a test program's class file for each seed. Both VMs load, link and verify it,
            and then ask it all that reflection can. Fails if cortado dies, accepts a class that java rejects, gives
            another answer, or rejects over 1% that java accepts.

              --first SEED   the first seed (default: 1)
              --count N      how many mutants (default: 500)
              --version N    mark each file with this major version first; 49 tests type inference
              --only NAME    take only the programs whose path contains this; may be repeated

            A mutant on which the VMs disagree is kept in build/mutants.
            """;
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private static final Path FOLDER = Project.BUILD.resolve("mutants");

    private final int first;
    private final int count;
    private final int version;
    private final List<String> filters;

    private Main(Options options) {
        first = options.number("--first", 1);
        count = options.number("--count", 500);
        version = options.number("--version", 0);
        filters = options.values("--only");
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Options.runTool(args, USAGE, options -> new Main(options).run());
    }

    private boolean run() throws IOException, InterruptedException {
        List<String> corpus = compileCorpus();
        Path list = Files.write(Files.createTempFile(Files.createDirectories(FOLDER), "corpus", ".txt"), corpus);
        List<String> expected = judge("java", list, first, count, false);
        List<String> found = judge("cortado", list, first, count, false);

        int accepted = 0;
        int sameError = 0;
        int tooLenient = 0;
        int tooStrict = 0;
        int otherAnswers = 0;
        for (int i = 0; i < count; i++) {
            boolean javaAccepts = expected.get(i).startsWith(Judge.ACCEPTED);
            if (javaAccepts != found.get(i).startsWith(Judge.ACCEPTED)) {
                report(first + i, Mutant.of(first + i, corpus, version), expected.get(i), found.get(i));
                tooStrict += javaAccepts ? 1 : 0;
                tooLenient += javaAccepts ? 0 : 1;
            } else if (javaAccepts) {
                accepted++;
                if (!expected.get(i).equals(found.get(i))) {
                    otherAnswers++;
                    reportAnswers(first + i, Mutant.of(first + i, corpus, version), list);
                }
            } else if (errorClass(expected.get(i)).equals(errorClass(found.get(i)))) {
                sameError++;
            }
        }
        Files.delete(list);
        System.out.printf("""
                %d mutants of %d class files
                  both accept            %6d, with other answers %d
                  both reject            %6d, with the same class of error %d
                  only java accepts      %6d
                  only cortado accepts   %6d
                """, count, corpus.size(), accepted, otherAnswers, count - accepted - tooStrict - tooLenient,
                sameError, tooStrict, tooLenient);
        return tooLenient == 0 && otherAnswers == 0 && tooStrict * 100L <= count;
    }

    private static String errorClass(String verdict) {
        return verdict.split(":")[0];
    }

    private List<String> compileCorpus() throws IOException, InterruptedException {
        List<String> corpus = new ArrayList<>();
        for (String source : List.of("samples", "tests/programs/bytecode", "tests/programs/coursework",
                "tests/programs/linking", "tests/programs/reflection", "tests/programs/semantics")) {
            for (Program program : Program.findAll(Project.ROOT.resolve(source), Project.ROOT)) {
                if (!filters.isEmpty() && filters.stream().noneMatch(program.name()::contains)) {
                    continue;
                }
                if (program.name().contains("labs/") || program.name().contains("projects/")) {
                    continue; // The files of a lab or a project are no programs of their own.
                }
                Path folder = Compiler.compile(program);
                Folders.filesBelow(folder).stream()
                        .filter(file -> file.toString().endsWith(".class"))
                        .forEach(file -> corpus.add(folder + "\t" + file));
            }
        }
        if (corpus.isEmpty()) {
            throw new ToolError("no program matches " + filters);
        }
        return corpus;
    }

    private List<String> judge(String vm, Path corpus, int from, int seeds, boolean inDetail)
            throws IOException, InterruptedException {
        Command command = new Command(List.of(Project.vm(vm).toString(), "-cp", System.getProperty("java.class.path"),
                Judge.class.getName(), corpus.toString(), "" + from, "" + seeds, "" + version, "" + inDetail), "");
        Command.Outcome outcome = command.run(LIMIT);
        List<String> lines = outcome.stdout().lines().toList();
        if (outcome.status() != 0 || !inDetail && lines.size() != seeds) {
            throw new ToolError("%s stopped at about seed %d with status %d%n%s%n%s".formatted(vm,
                    from + lines.size(), outcome.status(), outcome.stderr(), command));
        }
        return lines;
    }

    private void reportAnswers(int seed, Mutant mutant, Path corpus) throws IOException, InterruptedException {
        List<String> expected = judge("java", corpus, seed, 1, true);
        List<String> found = judge("cortado", corpus, seed, 1, true);
        report(seed, mutant, firstMissing(expected, found), firstMissing(found, expected));
    }

    private static String firstMissing(List<String> answers, List<String> from) {
        return answers.stream().filter(answer -> !from.contains(answer)).findFirst().orElse("no other answer");
    }

    private static void report(int seed, Mutant mutant, String expected, String found) throws IOException {
        Path copy = Files.createDirectories(FOLDER.resolve("" + seed)).resolve(mutant.file().getFileName());
        Files.write(copy, mutant.bytes());
        System.out.printf("Seed %d, byte %d of %s%n  java:    %s%n  cortado: %s%n", seed, mutant.offset(), copy,
                expected, found);
    }
}
