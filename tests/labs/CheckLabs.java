import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks what docs/teach/writing-labs.md promises of each lab. */
final class CheckLabs {
    private static final int USUAL_SEEDS = 5;

    private static int seeds = USUAL_SEEDS;
    private static boolean isShowing;
    private static final Map<String, String> ELSEWHERE = new HashMap<>(Map.of("LC_ALL", "C", "TZ", "Asia/Tokyo"));

    public static void main(String[] args) throws Exception {
        List<Path> folders = new ArrayList<>();
        for (Iterator<String> words = List.of(args).iterator(); words.hasNext(); ) {
            String word = words.next();
            switch (word) {
                case "--seeds" -> seeds = Integer.parseInt(words.next());
                case "--show" -> isShowing = true;
                case "--also-on" -> ELSEWHERE.put("JAVA_HOME", words.next());
                default -> folders.add(Lab.LABS.resolve(word));
            }
        }
        int status = 0;
        for (Path folder : folders.isEmpty() ? stockLabs() : folders) {
            try {
                check(new Lab(folder));
                System.out.println("ok      " + folder.getFileName());
            } catch (AssertionError failure) {
                System.out.println("FAILED  " + folder.getFileName() + ": " + failure.getMessage());
                status = 1;
            }
        }
        System.exit(status);
    }

    private static List<Path> stockLabs() throws IOException {
        try (Stream<Path> folders = Files.list(Lab.LABS)) {
            return folders.filter(folder -> Files.exists(folder.resolve("lab.json"))).sorted().toList();
        }
    }

    private static void check(Lab lab) throws Exception {
        Map<Map<Object, Object>, Integer> seedOfAnswers = new HashMap<>();
        Path elsewhere = lab.programElsewhere();
        for (int seed = 1; seed <= seeds; seed++) {
            Map<String, Object> problem = lab.generate(seed);
            Map<String, Object> solution = lab.solve(problem, lab.program(), lab.program(), Map.of());
            Map<Object, Object> answers = answersOf(solution);
            if (isShowing) {
                show(problem, solution);
            }
            checkKinds(problem, answers);
            Integer twin = seedOfAnswers.put(answers, seed);
            // Among many seeds, two may agree by chance.
            require(twin == null || seed > USUAL_SEEDS, "seeds " + twin + " and " + seed + " agree");

            require(problem.equals(lab.generate(seed)), "seed " + seed + " gives another problem each time");
            Map<Object, Object> again = answersOf(lab.solve(problem, elsewhere, elsewhere, ELSEWHERE));
            require(answers.equals(again), "seed " + seed + " gives " + answers + ", but elsewhere " + again);
            checkFix(lab, problem, solution);
        }
    }

    private static Map<Object, Object> answersOf(Map<String, Object> solution) {
        Map<Object, Object> answers = new LinkedHashMap<>();
        Lab.objects(solution.get("answers")).forEach(answer -> answers.put(answer.get("name"), answer.get("value")));
        return answers;
    }

    private static void checkKinds(Map<String, Object> problem, Map<Object, Object> answers) {
        for (Map<?, ?> question : Lab.objects(problem.get("questions"))) {
            Object value = answers.get(question.get("name"));
            boolean fits = switch ((String) question.get("kind")) {
                case "number" -> value instanceof Long;
                case "name" -> value instanceof String name && name.matches("\\S+");
                case "set" -> value instanceof List;
                case "choice" -> Lab.objects(question.get("choices")).stream()
                        .anyMatch(choice -> choice.get("letter").equals(value));
                case "check" -> value instanceof Boolean;
                default -> value == null;
            };
            require(fits, "seed " + problem.get("seed") + " answers " + question.get("name") + " with " + value);
            require(value == null || !question.get("hint").equals(""), question.get("name") + " has no hint");
        }
    }

    private static void checkFix(Lab lab, Map<String, Object> problem, Map<String, Object> solution) throws Exception {
        Map<?, ?> fix = (Map<?, ?>) solution.get("fix");
        require(answersOf(solution).containsValue(false) != fix.isEmpty(), "a check must fail just if there is a fix");
        if (!fix.isEmpty()) {
            Map<Object, Object> fixed = answersOf(lab.solve(problem, lab.program(), lab.programWith(fix), Map.of()));
            require(!fixed.containsValue(false), "the fix for seed " + problem.get("seed") + " gives " + fixed);
        }
    }

    private static void show(Map<String, Object> problem, Map<String, Object> solution) {
        System.out.println("seed " + problem.get("seed") + ": " + problem.get("facts"));
        for (Map<?, ?> answer : Lab.objects(solution.get("answers"))) {
            System.out.println("  " + answer.get("name") + " = " + answer.get("value"));
            System.out.println("    " + answer.get("reasoning"));
        }
    }

    private static void require(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(failure);
        }
    }
}
