package transcripts;

import java.util.ArrayList;
import java.util.List;

/** The lines that follow a command: its output, and what was typed at the stepper's prompt. */
record Transcript(List<String> lines) {
    private static final String PROMPT = "(lab) ";

    Transcript {
        lines = lines.stream().map(String::stripTrailing).toList();
    }

    /** A page may show only what to type. */
    boolean hasOutput() {
        return lines.stream().anyMatch(line -> !line.startsWith(PROMPT));
    }

    /** The lines to show, changed as little as the real run allows. They are the same if they were right. */
    List<String> correctedBy(Transcript real) {
        List<List<String>> shownReplies = replies();
        List<List<String>> realReplies = real.replies();
        List<String> corrected = new ArrayList<>();
        // If the stepper ended early, the commands that it never read are dropped.
        for (int i = 0; i < realReplies.size(); i++) {
            List<String> shown = i < shownReplies.size() ? shownReplies.get(i) : List.of();
            corrected.addAll(new Excerpt(shown).fittedTo(realReplies.get(i)));
        }
        return corrected;
    }

    /** Cuts before each prompt, so that no ellipsis can hide a command. */
    private List<List<String>> replies() {
        List<List<String>> replies = new ArrayList<>(List.of(new ArrayList<>()));
        for (String line : lines) {
            if (line.startsWith(PROMPT)) {
                replies.add(new ArrayList<>());
            }
            replies.get(replies.size() - 1).add(line);
        }
        return replies;
    }
}
