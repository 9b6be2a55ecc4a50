package common;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which methods ran as compiled code in a run of cortado. */
public final class Compilations {
    /**
     * Under -Xbatch the call or the loop that makes a method hot waits for the code, and goes on in
     * it. So code that was installed has run.
     */
    public static final List<String> FLAGS = List.of("-Xbatch", "-Xlog:jit+compilation=debug:stderr:none");

    private static final Pattern LOG_LINE = Pattern.compile("(?m)^\\d+ (\\S+::\\S+): (.*), \\d+ bytes of code in .*\n");

    private Compilations() {}

    /** Names such as Main::run. The run had the {@link #FLAGS}. */
    public static Set<String> installed(Command.Outcome outcome) {
        return LOG_LINE.matcher(outcome.stderr()).results().filter(line -> line.group(2).equals("installed"))
                .map(line -> line.group(1)).collect(Collectors.toSet());
    }

    /** What else the run wrote to stderr. */
    public static String otherErrors(Command.Outcome outcome) {
        return LOG_LINE.matcher(outcome.stderr()).replaceAll("");
    }
}
