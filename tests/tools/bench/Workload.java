package bench;

import common.App;
import common.Command;
import common.Compiler;
import common.Program;
import common.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Something to time on any VM: a program of tests/bench at one of its sizes, or an application. */
public record Workload(String name, Launch launch) {
    public interface Launch {
        /** {@code vm} is an executable and its flags. */
        Command on(List<String> vm) throws IOException, InterruptedException;
    }

    /** {@code size} is the directive that holds the program's arguments, such as "small". */
    public static Workload of(Program program, String size) {
        return new Workload(
                program.name(), vm -> program.command(vm, List.of(), Compiler.compile(program), program.words(size)));
    }

    /** Runs a source file, which gets a new comment before each run. */
    public static Workload ofEditedSource(String name, List<String> lines) {
        return new Workload(name, vm -> {
            Path file = Files.createDirectories(Project.BUILD.resolve("bench-edit").resolve(name)).resolve(name + ".java");
            Files.writeString(file, String.join("\n", lines) + "\n// " + UUID.randomUUID() + "\n");
            return new Command(Stream.concat(vm.stream(), Stream.of(file.toString())).toList(), "");
        });
    }

    public static Workload of(App app) {
        return new Workload(app.name(), app::command);
    }
}
