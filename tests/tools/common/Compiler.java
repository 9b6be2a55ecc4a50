package common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.spi.ToolProvider;

/**
 * Compiles each program into a folder of its own, named for the content of its sources.
 *
 * <p>Name.java is compiled against the classes of Name.j. Where both define a class, the Jasmin one is
 * the one that runs, as if a library had changed after its user was compiled. Name.c becomes libName.so.
 */
public final class Compiler {
    private static final Duration TOOL_LIMIT = Duration.ofMinutes(2);
    private static final Path CACHE = Project.BUILD.resolve("programs");

    private Compiler() {}

    /** The folder that holds the program's classes. */
    public static Path compile(Program program) throws IOException, InterruptedException {
        Path classes = CACHE.resolve(program.mainClass() + "-" + fingerprint(program));
        if (Files.isDirectory(classes)) {
            return classes;
        }
        Path scratch = Files.createTempDirectory(Files.createDirectories(CACHE), "scratch");
        try {
            publish(compileIn(scratch, program), classes);
        } finally {
            Folders.delete(scratch);
        }
        return classes;
    }

    private static String fingerprint(Program program) throws IOException {
        StringBuilder content = new StringBuilder(Runtime.version().toString());
        if (needsOwnJavac(program)) {
            content.append(Project.JDK);
        }
        for (String extension : List.of("java", "j", "c")) {
            Path file = program.sibling(extension);
            content.append('\0').append(Files.exists(file) ? Files.readString(file) : "");
        }
        return UUID.nameUUIDFromBytes(content.toString().getBytes(UTF_8)).toString().substring(0, 13);
    }

    /** Other programs are compiled once, by this tool's javac, for all releases. */
    private static boolean needsOwnJavac(Program program) {
        return !program.runsOn(Runtime.version().feature());
    }

    private static void publish(Path compiled, Path classes) throws IOException {
        try {
            Files.move(compiled, classes, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            boolean anotherRunnerWasFirst = Files.isDirectory(classes);
            if (!anotherRunnerWasFirst) {
                throw e;
            }
        }
    }

    private static Path compileIn(Path scratch, Program program) throws IOException, InterruptedException {
        Path assembled = Files.createDirectory(scratch.resolve("assembled"));
        Path classes = Files.createDirectory(scratch.resolve("classes"));
        if (Files.exists(program.sibling("j"))) {
            assemble(program.sibling("j"), scratch, assembled);
        }
        if (Files.exists(program.sibling("java"))) {
            compileJava(program, assembled, classes);
        }
        if (Files.exists(program.sibling("c"))) {
            compileLibrary(program, classes);
        }
        for (Path file : Folders.filesBelow(assembled)) {
            Path target = classes.resolve(assembled.relativize(file));
            Files.createDirectories(target.getParent());
            Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
        }
        return classes;
    }

    /** Jasmin takes one class a file, so each class is cut out, padded to keep its line numbers. */
    private static void assemble(Path source, Path scratch, Path output) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("jasmin", "-d", output.toString()));
        String padding = "";
        for (String part : Files.readString(source).split("(?m)^(?=\\.(class|interface) )")) {
            if (part.startsWith(".class") || part.startsWith(".interface")) {
                Path file = Files.createTempDirectory(scratch, "part").resolve(source.getFileName());
                command.add(Files.writeString(file, padding + part).toString());
            }
            padding += part.replaceAll("[^\n]", "");
        }
        runSilentTool(command);
    }

    private static void compileJava(Program program, Path classPath, Path output)
            throws IOException, InterruptedException {
        List<String> args = new ArrayList<>(List.of("-g", "-nowarn", "-proc:none", "-encoding", "UTF-8"));
        args.addAll(List.of("-cp", classPath + ":" + Project.VM_JAR));
        args.addAll(program.words("javac"));
        args.addAll(List.of("-d", output.toString(), program.source().toString()));
        if (needsOwnJavac(program)) {
            args.add(0, Project.JDK.resolve("bin/javac").toString());
            Command.Outcome outcome = new Command(args, "").run(TOOL_LIMIT);
            if (outcome.status() != 0) {
                throw new ToolError("javac failed:\n" + outcome.stderr());
            }
            return;
        }
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages);
        if (ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, args.toArray(String[]::new)) != 0) {
            throw new ToolError("javac failed:\n" + messages);
        }
    }

    private static void compileLibrary(Program program, Path output) throws IOException, InterruptedException {
        Path include = Project.JDK.resolve("include");
        runSilentTool(List.of("gcc", "-shared", "-fPIC", "-pthread", "-O1", "-g", "-Wall", "-I" + include,
                "-I" + include.resolve("linux"), program.sibling("c").toString(), "-o",
                output.resolve(System.mapLibraryName(program.mainClass())).toString()));
    }

    /** Any message counts as a failure, because Jasmin exits with 0 after an error. */
    private static void runSilentTool(List<String> words) throws IOException, InterruptedException {
        Command.Outcome outcome = new Command(words, "").run(TOOL_LIMIT);
        String messages = (outcome.stdout() + outcome.stderr()).replaceAll("(?m)^Picked up \\w*JAVA\\w*: .*\n", "");
        if (outcome.status() != 0 || !messages.isEmpty()) {
            throw new ToolError(words.get(0) + " failed:\n" + messages);
        }
    }
}
