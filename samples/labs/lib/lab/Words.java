package lab;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Turns values into the text of arguments, prompts and answers. */
public final class Words {
    private Words() {}

    public static List<String> of(Collection<?> values) {
        List<String> words = new ArrayList<>();
        for (Object value : values) {
            words.add(value.toString());
        }
        return words;
    }

    /** As in "1, 2, 3" or "none". */
    public static String list(Collection<?> values) {
        return values.isEmpty() ? "none" : String.join(", ", of(values));
    }
}
