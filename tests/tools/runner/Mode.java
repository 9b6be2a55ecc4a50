package runner;

import common.Program;
import common.Project;
import common.ToolError;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A way to run every program: one row of tests/programs/modes.txt. */
record Mode(String name, String vm, List<String> flags) {
    static final String LATER_JAVA = "later-java";

    static Map<String, Mode> readTable() throws IOException {
        Map<String, Mode> modes = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Project.ROOT.resolve("tests/programs/modes.txt"))) {
            List<String> row = Program.splitWords(line.replaceFirst("#.*", ""));
            if (row.size() == 1) {
                throw new ToolError("modes.txt: the row '" + line + "' needs a VM after its name");
            }
            if (!row.isEmpty()) {
                modes.put(row.get(0), new Mode(row.get(0), row.get(1), row.subList(2, row.size())));
            }
        }
        return modes;
    }

    List<String> command() {
        List<String> words = new ArrayList<>(List.of(Project.vm(vm).toString()));
        words.addAll(flags);
        return words;
    }

    boolean skips(Program program) {
        boolean isLaterJava = vm.equals("java") && Project.release() > 17;
        return !program.values("skip " + name).isEmpty() || isLaterJava && !program.values("skip " + LATER_JAVA).isEmpty();
    }
}
