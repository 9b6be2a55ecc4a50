package lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a generator makes of a seed: the runs of the lab's program, and the questions about them. */
public final class Problem {
    /** With these, what a run does depends on the program's own bytecodes and not on the JDK's. */
    private static final List<String> LAB_FLAGS = List.of("-XX:+FreeJdkCode", "-Xbatch");

    private final long seed;
    private final List<String> flags = new ArrayList<>(LAB_FLAGS);
    private final List<String> arguments = new ArrayList<>();
    private final List<Object> facts = new ArrayList<>();
    private final List<Map<String, Object>> runs = new ArrayList<>();
    private final List<Object> questions = new ArrayList<>();

    /** The flags and the program's arguments are those of the run named "base". */
    public Problem(long seed, List<String> flags, List<?> arguments) {
        this.seed = seed;
        this.flags.addAll(flags);
        this.arguments.addAll(Words.of(arguments));
        variant("base", "the run that the handout begins with");
    }

    /** A sentence that the handout and answers.txt show, with this seed's figures. */
    public void fact(String sentence) {
        facts.add(sentence);
    }

    /** The base run with more flags. Of two flags with one name, the later wins. */
    public void variant(String name, String about, String... moreFlags) {
        List<String> allFlags = new ArrayList<>(flags);
        allFlags.addAll(List.of(moreFlags));
        runs.add(Json.object("name", name, "about", about, "flags", allFlags,
                "arguments", arguments, "uses_student_files", false));
    }

    /** The base run with other arguments. */
    public void variant(String name, String about, List<?> otherArguments) {
        variant(name, about);
        runs.get(runs.size() - 1).put("arguments", Words.of(otherArguments));
    }

    /** The base run, with the student's own copies of the editable files. */
    public void studentVariant(String name, String about) {
        variant(name, about);
        runs.get(runs.size() - 1).put("uses_student_files", true);
    }

    /** The same with other arguments. */
    public void studentVariant(String name, String about, List<?> otherArguments) {
        studentVariant(name, about);
        runs.get(runs.size() - 1).put("arguments", Words.of(otherArguments));
    }

    public Question number(String name, int points, String prompt) {
        return ask(name, "number", points, prompt);
    }

    public Question name(String name, int points, String prompt) {
        return ask(name, "name", points, prompt);
    }

    public Question set(String name, int points, String prompt) {
        return ask(name, "set", points, prompt);
    }

    public Question choice(String name, int points, String prompt, List<String> choices) {
        return ask(name, "choice", points, prompt).choices(choices);
    }

    /** The solver decides this one from the student's run. It has no line in answers.txt. */
    public Question check(String name, int points, String prompt) {
        return ask(name, "check", points, prompt);
    }

    /** Prose, which is passed on to the instructor unmarked. */
    public void explanation(String name, String prompt) {
        ask(name, "text", 0, prompt);
    }

    private Question ask(String name, String kind, int points, String prompt) {
        Question question = new Question(name, kind, points, prompt);
        questions.add(question.json());
        return question;
    }

    public void print() {
        System.out.println(Json.write(
                Json.object("seed", seed, "facts", facts, "runs", runs, "questions", questions)));
    }
}
