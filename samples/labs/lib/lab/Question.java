package lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One named question. Problem makes them. */
public final class Question {
    private final Map<String, Object> json;

    Question(String name, String kind, int points, String prompt) {
        json = Json.object("name", name, "kind", kind, "points", points, "prompt", prompt);
        json.put("choices", List.of());
        json.put("hint", "");
    }

    /** What to try in the stepper. A student sees it after a wrong answer. */
    public Question hint(String text) {
        json.put("hint", text);
        return this;
    }

    Question choices(List<String> texts) {
        List<Object> choices = new ArrayList<>();
        for (String text : texts) {
            choices.add(Json.object("letter", letter(choices.size()), "text", text));
        }
        json.put("choices", choices);
        return this;
    }

    static String letter(int index) {
        return String.valueOf((char) ('a' + index));
    }

    Map<String, Object> json() {
        return json;
    }
}
