package common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A program and the directives in its comments, such as {@code // args: 1 2}.
 *
 * <p>Its main source is Name.java, or Name.j where there is no Name.java. Siblings called Name.j and
 * Name.c belong to it; {@link Compiler} says how they combine.
 *
 * @param name the source's path without its extension, from the folder that was searched
 */
public record Program(String name, Path source, List<String> lines) {
    public static final List<String> COLLECTORS = List.of("none", "semispace", "mark-sweep", "concurrent", "generational");

    private static final String COLLECTOR_FLAG = "-XX:Collector=";
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");

    /** Every program below {@code folder}, named from {@code base}. */
    public static List<Program> findAll(Path folder, Path base) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new ToolError(folder + " is not a folder");
        }
        List<Program> programs = new ArrayList<>();
        for (Path file : Folders.filesBelow(folder)) {
            if (isMainSource(file)) {
                programs.add(new Program(stem(base.relativize(file)), file, Files.readAllLines(file)));
            }
        }
        return programs;
    }

    private static boolean isMainSource(Path file) {
        String path = file.toString();
        return path.endsWith(".java") || path.endsWith(".j") && !Files.exists(Path.of(stem(file) + ".java"));
    }

    private static String stem(Path file) {
        return file.toString().replaceFirst("\\.\\w+$", "");
    }

    public String mainClass() {
        return stem(source.getFileName());
    }

    /** The path of Name.EXTENSION, which need not exist. */
    public Path sibling(String extension) {
        return source.resolveSibling(mainClass() + "." + extension);
    }

    /** The text of each comment "key: text", in order. */
    public List<String> values(String key) {
        return matches(Pattern.quote(key) + ": ?(.*)");
    }

    /** The first group of each comment that begins with a match of {@code regex}. */
    public List<String> matches(String regex) {
        String commentStart = source.equals(sibling("j")) ? "(?:^|\\s); " : "// ";
        Pattern pattern = Pattern.compile(commentStart + regex);
        return lines.stream().map(pattern::matcher).filter(Matcher::find).map(m -> m.group(1)).toList();
    }

    /** The words of all "key:" comments. */
    public List<String> words(String key) {
        return splitWords(String.join(" ", values(key)));
    }

    /** Whether its "jdk:" comment, if it has one, lists this release. A reason may follow the numbers. */
    public boolean runsOn(int release) {
        return values("jdk").isEmpty() || words("jdk").contains(Integer.toString(release));
    }

    /** The collector that it gets between the VM's own flags and the overrides: the last one named, or the default. */
    public String collector(List<String> vm, List<String> overrides) {
        return Stream.of(vm, words("flags"), overrides).flatMap(List::stream)
                .filter(flag -> flag.startsWith(COLLECTOR_FLAG))
                .map(flag -> flag.substring(COLLECTOR_FLAG.length()))
                .reduce("generational", (earlier, later) -> later);
    }

    /** Splits at spaces, except between double quotes. */
    public static List<String> splitWords(String text) {
        return WORD.matcher(text).results().map(m -> m.group(1) != null ? m.group(1) : m.group(2)).toList();
    }

    /** The command that runs the compiled program. Flags in {@code overrides} come last, and so win. */
    public Command command(List<String> vm, List<String> overrides, Path classes, List<String> args) {
        List<String> words = new ArrayList<>(vm);
        words.addAll(words("flags"));
        words.addAll(words("flags " + collector(vm, overrides)));
        words.addAll(overrides);
        if (Files.exists(sibling("c"))) {
            words.add("-Djava.library.path=" + classes);
        }
        boolean usesVmClass = lines.contains("import cortado.VM;");
        words.addAll(List.of("-cp", classes + (usesVmClass ? ":" + Project.VM_JAR : ""), mainClass()));
        words.addAll(args);
        return new Command(words, String.join("", values("stdin").stream().map(line -> line + "\n").toList()));
    }
}
