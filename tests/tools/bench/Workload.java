package bench;

import common.App;
import common.Command;
import common.Compiler;
import common.Program;
import java.io.IOException;
import java.util.List;

/** Something to time on any VM: a program of tests/bench at one of its sizes, or an application. */
public record Workload(String name, Launch launch) {
    interface Launch {
        /** {@code vm} is an executable and its flags. */
        Command on(List<String> vm) throws IOException, InterruptedException;
    }

    /** {@code size} is the directive that holds the program's arguments, such as "small". */
    public static Workload of(Program program, String size) {
        return new Workload(
                program.name(), vm -> program.command(vm, List.of(), Compiler.compile(program), program.words(size)));
    }

    public static Workload of(App app) {
        return new Workload(app.name(), app::command);
    }
}
