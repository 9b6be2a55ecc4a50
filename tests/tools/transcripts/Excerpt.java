package transcripts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Output as a page shows it. "..." alone on a line stands for any lines, and within a line for any text. */
record Excerpt(List<String> lines) {
    private static final String ELLIPSIS = "...";

    /**
     * An excerpt of the real output that has the shape of this one. Each run of lines between two
     * gaps keeps its length, and is taken from the place that is most like it.
     */
    List<String> fittedTo(List<String> real) {
        int linesToPlace = (int) lines.stream().filter(line -> !isGap(line)).count();
        boolean hasGaps = linesToPlace < lines.size();
        if (hasGaps ? linesToPlace > real.size() : linesToPlace != real.size()) {
            return real.stream().map(line -> corrected(mostLike(line), line)).toList();
        }
        List<String> fitted = new ArrayList<>();
        int firstUnused = 0;
        int next = 0;
        while (next < lines.size()) {
            if (isGap(lines.get(next))) {
                fitted.add(lines.get(next++));
                continue;
            }
            List<String> run = lines.stream().skip(next).takeWhile(line -> !isGap(line)).toList();
            int latest = real.size() - linesToPlace;
            // Only a gap lets a run move away from the start or the end of the output.
            int start = next == 0 ? 0
                    : next + run.size() == lines.size() ? latest
                    : bestStart(run, real, firstUnused, latest);
            for (int i = 0; i < run.size(); i++) {
                fitted.add(corrected(run.get(i), real.get(start + i)));
            }
            firstUnused = start + run.size();
            linesToPlace -= run.size();
            next += run.size();
        }
        return fitted;
    }

    /** When lines have come or gone, the line in the same place need not be the counterpart. */
    private String mostLike(String real) {
        String best = real;
        double bestLikeness = 0;
        for (String line : lines) {
            if (!isGap(line) && likeness(line, real) > bestLikeness) {
                best = line;
                bestLikeness = likeness(line, real);
            }
        }
        return best;
    }

    /** The earliest of the best places, which leaves the most room for the runs that follow. */
    private static int bestStart(List<String> run, List<String> real, int earliest, int latest) {
        int best = earliest;
        double bestLikeness = 0;
        for (int start = earliest; start <= latest; start++) {
            double likeness = 0;
            for (int i = 0; i < run.size(); i++) {
                likeness += likeness(run.get(i), real.get(start + i));
            }
            if (likeness > bestLikeness) {
                best = start;
                bestLikeness = likeness;
            }
        }
        return best;
    }

    /** 1 for a match. Otherwise it is less, and grows with the words that the lines share. */
    private static double likeness(String shown, String real) {
        if (matches(shown, real)) {
            return 1;
        }
        List<String> realWords = List.of(real.split(" +"));
        String[] shownWords = shown.split(" +");
        return Arrays.stream(shownWords).filter(realWords::contains).count() / (shownWords.length + 1.0);
    }

    /** The real line, with the words that the shown line elides in the same places still elided. */
    private static String corrected(String shown, String real) {
        if (matches(shown, real)) {
            return shown;
        }
        String[] shownWords = shown.split(" ");
        String[] words = real.split(" ");
        if (words.length != shownWords.length) {
            return real;
        }
        for (int i = 0; i < words.length; i++) {
            if (matches(shownWords[i], words[i])) {
                words[i] = shownWords[i];
            }
        }
        return String.join(" ", words);
    }

    private static boolean matches(String shown, String real) {
        String[] pieces = shown.split(Pattern.quote(ELLIPSIS), -1);
        return real.matches(Arrays.stream(pieces).map(Pattern::quote).collect(Collectors.joining(".*")));
    }

    private static boolean isGap(String line) {
        return line.strip().equals(ELLIPSIS);
    }
}
