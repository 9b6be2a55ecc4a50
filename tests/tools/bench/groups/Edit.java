package bench.groups;

import bench.Group;
import bench.Race;
import bench.Settings;
import bench.Target;
import bench.Workload;
import common.Program;
import common.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

public final class Edit implements Group {
    @Override
    public String description() {
        return "a source file that has just been edited, against java Foo.java";
    }

    @Override
    public void run(Settings settings) throws Exception {
        List<Workload> workloads = new ArrayList<>();
        for (Program program : programsIn("startup")) {
            workloads.add(Workload.ofEditedSource(program.name(), program.lines()));
        }
        workloads.add(Workload.ofEditedSource("Large", largeSource()));
        settings.scoreboard().add("Edit and run", Target.NONE.faster(2.5),
                new Race("cortado", "java", settings.runs().orElse(11)).run(settings.chosenFrom(workloads)));
    }

    private static List<Program> programsIn(String folder) throws IOException {
        Path path = Project.ROOT.resolve("tests/bench").resolve(folder);
        return Program.findAll(path, path);
    }

    /** All the throughput programs in one file, behind a main class that does nearly nothing. */
    private static List<String> largeSource() throws IOException {
        List<String> lines = programsIn("throughput").stream().flatMap(program -> program.lines().stream()).toList();
        Stream<String> imports = lines.stream().filter(line -> line.startsWith("import ")).distinct();
        Stream<String> main = Stream.of("class Large { public static void main(String[] a) { System.out.print(1); } }");
        Stream<String> classes =
                lines.stream().filter(line -> !line.startsWith("import ")).map(line -> line.replaceFirst("^public ", ""));
        return Stream.of(imports, main, classes).flatMap(part -> part).toList();
    }
}
