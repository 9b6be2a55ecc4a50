package bench.groups;

import bench.Group;
import bench.Settings;
import common.Command;
import common.Folders;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Times cortado-lab grade on a class in which everybody has a seed of their own, and full marks. */
public final class Grading implements Group {
    private static final int STUDENTS = 80;
    /** A usual lab, one in which each student's Java has to be compiled, and a project. */
    private static final Map<String, Integer> AIM_SECONDS =
            new TreeMap<>(Map.of("bump", 10, "find-the-leak", 40, "mark-sweep", 600));

    @Override
    public String description() {
        return "time to mark " + STUDENTS + " submissions, with nothing compiled beforehand";
    }

    @Override
    public void run(Settings settings) throws Exception {
        System.out.printf("%-16s %11s %9s %8s%n", "lab", "submissions", "time (s)", "aim (s)");
        for (String lab : AIM_SECONDS.keySet()) {
            if (!lab.contains(settings.only())) {
                continue;
            }
            Path work = Files.createTempDirectory("cortado-grading");
            try {
                double seconds = timeGrading(lab, work);
                System.out.printf("%-16s %11d %9.1f %8d%n", lab, STUDENTS, seconds, AIM_SECONDS.get(lab));
            } finally {
                Folders.delete(work);
            }
        }
    }

    private static double timeGrading(String lab, Path work) throws IOException {
        List<String> ids = IntStream.rangeClosed(1, STUDENTS).mapToObj(i -> "student" + i).toList();
        Path roster = Files.write(work.resolve("roster.csv"), ids);
        List<String> words = new ArrayList<>(List.of("grade", "--roster", "" + roster, "--csv", work + "/marks.csv"));
        words.addAll(ids.parallelStream().map(id -> handIn(lab, id, work)).toList());

        Command.Outcome outcome = cortadoLab(work.resolve("instructor-cache"), words);
        if (outcome.stdout().lines().filter(line -> line.matches(".* (\\d+)/\\1 +(ok|like-shipped).*")).count() != STUDENTS) {
            throw new ToolError("not everybody got full marks:\n" + outcome.stdout());
        }
        return outcome.seconds();
    }

    /** Each student signs the sources, so that no two can share a compilation. */
    private static String handIn(String lab, String id, Path work) {
        Path folder = work.resolve(id);
        Path cache = work.resolve("student-cache");
        cortadoLab(cache, List.of("start", lab, "--student", id, folder.toString()));
        cortadoLab(cache, List.of("reveal", "--apply", folder.toString()));
        try {
            for (Path file : Folders.filesBelow(folder)) {
                if (file.toString().endsWith(".java") || file.toString().endsWith(".cpp")) {
                    Files.writeString(file, "// " + id + "\n", StandardOpenOption.APPEND);
                }
            }
        } catch (IOException e) {
            throw new ToolError("cannot edit " + folder + ": " + e);
        }
        return folder.toString();
    }

    private static Command.Outcome cortadoLab(Path cache, List<String> arguments) {
        List<String> words = new ArrayList<>(List.of("env", "XDG_CACHE_HOME=" + cache, Project.BUILD + "/bin/cortado-lab"));
        words.addAll(arguments);
        Command command = new Command(words, "");
        try {
            Command.Outcome outcome = command.run(Duration.ofMinutes(20));
            if (outcome.status() != 0) {
                throw new ToolError(command + " failed: " + outcome.stderr());
            }
            return outcome;
        } catch (IOException | InterruptedException e) {
            throw new ToolError(command + " did not run: " + e);
        }
    }
}
