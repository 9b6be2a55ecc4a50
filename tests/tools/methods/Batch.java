package methods;

import common.Command;
import common.Folders;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** The methods of consecutive seeds, as one class that one process runs. */
record Batch(int first, int count) {
    /** Keeps the class well below the limit of 65,535 constants. */
    static final int MAX_COUNT = 250;

    private static final String TOOL_CLASSES = System.getProperty("java.class.path");

    int end() {
        return first + count;
    }

    Path folder() {
        return Project.BUILD.resolve("random-methods").resolve(first + "+" + count);
    }

    void compile() throws IOException {
        Path file = Files.writeString(Files.createDirectories(folder()).resolve("Batch.java"), source());
        int status = ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "-g", "-nowarn",
                "-Xlint:none", "-proc:none", "-cp", TOOL_CLASSES, file.toString());
        if (status != 0) {
            throw new ToolError("the generator wrote Java that does not compile: " + file);
        }
    }

    void delete() throws IOException {
        Folders.delete(folder());
    }

    /** Runs the methods from the seed {@code from} on. Each prints one line. */
    Command command(List<String> vm, int from) {
        List<String> words = new ArrayList<>(vm);
        words.addAll(List.of("-cp", TOOL_CLASSES + ":" + folder(), "Batch", Integer.toString(from)));
        return new Command(words, "");
    }

    private String source() {
        StringBuilder methods = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        for (int seed = first; seed < end(); seed++) {
            methods.append(Generator.source(seed));
            calls.append("        if (from <= %d) run%d();\n".formatted(seed, seed));
        }
        return """
                import methods.Trial;

                public class Batch extends methods.World {
                %s
                    public static void main(String[] args) {
                        int from = Integer.parseInt(args[0]);
                %s    }
                }
                """.formatted(methods, calls);
    }
}
