package bench;

import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** What the command line asks of every group. */
public record Settings(OptionalInt runs, String only, Scoreboard scoreboard) {
    /** The chosen workloads, each with the arguments that its directive {@code size} holds. */
    public List<Workload> workloads(String folder, String size) throws IOException {
        return workloads(folder).stream().map(program -> Workload.of(program, size)).toList();
    }

    public List<Workload> chosenFrom(List<Workload> all) {
        List<Workload> chosen = all.stream().filter(workload -> workload.name().contains(only)).toList();
        if (chosen.isEmpty()) {
            throw new ToolError("none of " + all.stream().map(Workload::name).toList() + " has '" + only + "' in its name");
        }
        return chosen;
    }

    /** The chosen workloads in tests/bench/FOLDER. */
    public List<Program> workloads(String folder) throws IOException {
        Path path = Project.ROOT.resolve("tests/bench").resolve(folder);
        List<Program> chosen = Program.findAll(path, path).stream().filter(p -> p.name().contains(only)).toList();
        if (chosen.isEmpty()) {
            throw new ToolError("no workload in tests/bench/" + folder + " has '" + only + "' in its name");
        }
        return chosen;
    }
}
