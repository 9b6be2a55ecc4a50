package runner;

import common.Command.Outcome;
import common.Compilations;
import common.Program;
import common.ToolError;
import java.util.ArrayList;
import java.util.List;

/** What a program's comments say that it does. */
record Expectation(List<String> stdout, List<String> stderrParts, int status, List<String> compiled) {
    private static final int STDERR_LINES_SHOWN = 20;

    static Expectation of(Program program, boolean hasCompiler) {
        List<String> status = program.words("status");
        if (status.size() > 1 || !status.stream().allMatch(word -> word.matches("[0-9]{1,3}"))) {
            throw new ToolError("'status:' needs one number, not " + status);
        }
        return new Expectation(trimEnds(program.values("expect")), trimEnds(program.values("stderr")),
                status.isEmpty() ? 0 : Integer.parseInt(status.get(0)),
                hasCompiler ? program.words("compiled") : List.of());
    }

    /** Editors remove the spaces at the end of a comment, so they cannot count. */
    private static List<String> trimEnds(List<String> lines) {
        return lines.stream().map(String::stripTrailing).toList();
    }

    static boolean isStatedBy(Program program) {
        return !program.matches("(expect|stderr|status):").isEmpty();
    }

    /** The lines of a failure report; none if the outcome is as expected. */
    List<String> differences(Outcome outcome) {
        List<String> report = new ArrayList<>();
        if (outcome.killedFor() != null) {
            report.add("killed: it " + outcome.killedFor());
        } else if (outcome.status() != status) {
            report.add("exit status " + outcome.status() + ", expected " + status);
        }
        report.addAll(Diff.between(stdout, trimEnds(outcome.stdout().lines().toList())));
        for (String part : stderrParts) {
            if (!outcome.stderr().contains(part)) {
                report.add("stderr lacks: " + part);
            }
        }
        for (String method : compiled) {
            if (!Compilations.installed(outcome).contains(method)) {
                report.add("never ran as compiled code: " + method);
            }
        }
        if (!report.isEmpty()) {
            Compilations.otherErrors(outcome).lines().limit(STDERR_LINES_SHOWN)
                    .forEach(line -> report.add("stderr| " + line));
        }
        return report;
    }
}
