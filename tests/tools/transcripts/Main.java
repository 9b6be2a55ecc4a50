package transcripts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import runner.Diff;

/**
 * Compares the output that a page shows with what its commands printed. check-docs runs it.
 *
 * <pre>compare|update PAGE OUTPUTS</pre>
 *
 * OUTPUTS is a folder with a file for each command to compare, named for the command's line number.
 */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        boolean update = args[0].equals("update");
        Path page = Path.of(args[1]);
        List<String> lines = Files.readAllLines(page);
        List<String> corrected = new ArrayList<>();
        int transcripts = 0;
        boolean allRight = true;
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++);
            corrected.add(line);
            Path output = Path.of(args[2], String.valueOf(next));
            if (!line.startsWith("$ ") || !Files.exists(output)) {
                continue;
            }
            Transcript shown = new Transcript(lines.stream().skip(next).takeWhile(Main::isOutput).toList());
            if (!shown.hasOutput()) {
                continue;
            }
            List<String> right = shown.correctedBy(new Transcript(Files.readAllLines(output)));
            if (!right.equals(shown.lines())) {
                allRight = false;
                System.out.println(page + ":" + next + ": " + line);
                Diff.between(shown.lines(), right).forEach(difference -> System.out.println("  " + difference));
            }
            corrected.addAll(right);
            next += shown.lines().size();
            transcripts++;
        }
        if (transcripts > 0) {
            System.out.println(page.getFileName() + ": " + transcripts + " transcripts");
        }
        if (allRight) {
            return;
        }
        if (!update) {
            System.exit(1);
        }
        Files.write(page, corrected);
        System.out.println("Updated " + page + ". Check that its text still agrees with the output.");
    }

    private static boolean isOutput(String line) {
        return !line.startsWith("$ ") && !line.startsWith("```");
    }
}
