package lab;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A solver's input, which is the runs, and its output, which is the answers with their reasons. */
public final class Solution {
    private final long seed;
    private final File results;
    private final File lab;
    private final List<Object> answers = new ArrayList<>();
    private final Map<String, String> fix = new LinkedHashMap<>();
    private List<Object> nearMisses;

    /** Takes the solver's command line: SEED RESULTS LAB. */
    public Solution(String[] args) {
        seed = Long.parseLong(args[0]);
        results = new File(args[1]);
        lab = new File(args[2]);
    }

    public long seed() {
        return seed;
    }

    public Run run(String name) throws IOException {
        return new Run(results, name);
    }

    /** A file of the program, as it is handed out. */
    public String source(String file) throws IOException {
        return Run.read(new File(lab, "program/" + file));
    }

    public void number(String question, long value, String reasoning) {
        answer(question, value, reasoning);
    }

    public void name(String question, String value, String reasoning) {
        answer(question, value, reasoning);
    }

    public void set(String question, Collection<?> members, String reasoning) {
        answer(question, Words.of(members), reasoning);
    }

    /** The choices count from 0. */
    public void choice(String question, int index, String reasoning) {
        if (index < 0) {
            throw new IllegalStateException("no choice of " + question + " fits the run");
        }
        answer(question, Question.letter(index), reasoning);
    }

    /** The student sees this reasoning, so it must not give another answer away. */
    public void check(String question, boolean hasPassed, String reasoning) {
        answer(question, hasPassed, reasoning);
    }

    /**
     * A likely wrong answer to the question that was answered last: a number, a name or a collection. A student who
     * gives it sees the hint, which must not hold the right answer.
     */
    public void nearMiss(Object value, String hint) {
        Object written = value instanceof Collection<?> members ? Words.of(members) : value;
        nearMisses.add(Json.object("value", written, "hint", hint));
    }

    /** The whole text of an editable file, with which every check passes. */
    public void fix(String file, String text) {
        fix.put(file, text);
    }

    private void answer(String question, Object value, String reasoning) {
        nearMisses = new ArrayList<>();
        answers.add(Json.object("name", question, "value", value, "reasoning", reasoning, "near_misses", nearMisses));
    }

    public void print() {
        System.out.println(Json.write(Json.object("answers", answers, "fix", fix)));
    }
}
