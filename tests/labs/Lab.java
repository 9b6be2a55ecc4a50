import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import lab.Json;

/** A compiled lab, which is driven as docs/teach/writing-labs.md says. */
final class Lab {
    static final Path LABS = Path.of(System.getProperty("labs"));
    private static final Path BUILD = Path.of(System.getProperty("build"));
    private static final Path WORK = Path.of(System.getProperty("work"));

    private final Path folder;
    private final Path tools;
    private final Path program;
    private final String mainClass;

    Lab(Path folder) throws IOException {
        this.folder = folder;
        tools = compile(sourcesIn(folder), "-XDstringConcat=inline", "-sourcepath", LABS + "/lib");
        program = compile(sourcesIn(folder.resolve("program")));
        Map<String, Object> manifest = Json.read(Files.readString(folder.resolve("lab.json")));
        mainClass = manifest.get("main").toString().replace(".java", "");
    }

    /** The classes as they are handed out. */
    Path program() {
        return program;
    }

    /** The classes with some files replaced. */
    Path programWith(Map<?, ?> files) throws IOException {
        Path copy = Files.createTempDirectory(WORK, "edited");
        for (Path source : sourcesIn(folder.resolve("program"))) {
            Object text = files.get(source.getFileName().toString());
            Files.writeString(
                    copy.resolve(source.getFileName()), text == null ? Files.readString(source) : (String) text);
        }
        return compile(sourcesIn(copy));
    }

    /** The same classes, under a much longer path. */
    Path programElsewhere() throws IOException {
        Path target = Files.createTempDirectory(WORK, "another folder " + "x".repeat(150)).resolve("classes");
        return Files.move(programWith(Map.of()), target);
    }

    Map<String, Object> generate(long seed) throws IOException, InterruptedException {
        return runTool("Generator", "" + seed);
    }

    Map<String, Object> solve(
            Map<String, Object> problem, Path original, Path students, Map<String, String> environment)
            throws IOException, InterruptedException {
        Path results = Files.createTempDirectory(WORK, "results");
        for (Map<?, ?> run : objects(problem.get("runs"))) {
            Path name = results.resolve((String) run.get("name"));
            Path classes = (Boolean) run.get("uses_student_files") ? students : original;
            List<Object> arguments = new ArrayList<>((List<?>) run.get("flags"));
            arguments.addAll(List.of("-XX:Seed=" + problem.get("seed"), "-XX:EventsFile=" + name + ".events"));
            arguments.addAll(List.of("-cp", classes, mainClass));
            arguments.addAll((List<?>) run.get("arguments"));
            Files.writeString(Path.of(name + ".status"), "" + runVm(arguments, name, environment));
        }
        return runTool("Solver", problem.get("seed"), results, folder);
    }

    static List<Map<?, ?>> objects(Object array) {
        return ((List<?>) array).stream().<Map<?, ?>>map(element -> (Map<?, ?>) element).toList();
    }

    private Map<String, Object> runTool(Object... words) throws IOException, InterruptedException {
        Path name = Files.createTempDirectory(WORK, "tool").resolve("tool");
        List<Object> arguments = new ArrayList<>(List.of("-cp", tools));
        arguments.addAll(List.of(words));
        if (runVm(arguments, name, Map.of()) != 0) {
            throw new AssertionError(List.of(words) + " failed: " + Files.readString(Path.of(name + ".err")));
        }
        return Json.read(Files.readString(Path.of(name + ".out")));
    }

    private static int runVm(List<Object> arguments, Path name, Map<String, String> environment)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(BUILD + "/bin/cortado");
        arguments.forEach(argument -> builder.command().add(argument.toString()));
        builder.environment().putAll(environment);
        builder.redirectOutput(Path.of(name + ".out").toFile()).redirectError(Path.of(name + ".err").toFile());
        Process process = builder.start();
        if (!process.waitFor(1, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("this did not end: " + builder.command());
        }
        return process.exitValue();
    }

    private static List<Path> sourcesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    private static Path compile(List<Path> sources, String... options) throws IOException {
        Path classes = Files.createTempDirectory(WORK, "classes");
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-g", "-Xlint:all", "-Werror", "-cp", BUILD + "/lib/cortado.jar", "-d", "" + classes));
        sources.forEach(source -> arguments.add(source.toString()));
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new AssertionError("these do not compile: " + sources);
        }
        return classes;
    }
}
