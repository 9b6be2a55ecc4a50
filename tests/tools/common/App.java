package common;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A real application with work to do: a row of tests/apps/apps.txt.
 *
 * @param arguments all that follows the VM's flags
 */
public record App(String name, List<String> arguments) {
    private static final Path FOLDER = Project.ROOT.resolve("tests/apps");
    private static final Pattern SOURCE = Pattern.compile("\\{(\\w+\\.java)}");

    public static List<App> readTable() throws IOException, InterruptedException {
        String table = Files.readString(FOLDER.resolve("apps.txt")).replaceAll("(?m)^#.*", "");
        List<App> apps = new ArrayList<>();
        for (String row : table.strip().split("\n+(?=\\S)")) {
            List<String> words = Program.splitWords(row);
            List<String> arguments = new ArrayList<>();
            for (String word : words.subList(1, words.size())) {
                arguments.addAll(expand(word));
            }
            apps.add(new App(words.get(0), arguments));
        }
        return apps;
    }

    private static List<String> expand(String word) throws IOException, InterruptedException {
        String plain = word.replace("$ROOT", Project.ROOT.toString()).replace("$JARS", "/usr/share/java");
        Matcher source = SOURCE.matcher(word);
        if (source.find()) {
            Path file = FOLDER.resolve(source.group(1));
            Path classes = Compiler.compile(new Program(source.group(1), file, Files.readAllLines(file)));
            return List.of(plain.replace(source.group(), classes.toString()));
        }
        return word.contains("*") ? filesMatching(Path.of(plain)) : List.of(plain);
    }

    private static List<String> filesMatching(Path glob) throws IOException {
        List<String> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(glob.getParent(), glob.getFileName().toString())) {
            found.forEach(file -> files.add(file.toString()));
        }
        return files.stream().sorted().toList();
    }

    /** The command that runs it, where {@code vm} is an executable and its flags. */
    public Command command(List<String> vm) {
        List<String> words = new ArrayList<>(vm);
        words.addAll(arguments);
        return new Command(words, "");
    }
}
