package methods;

import static methods.Type.BYTE;
import static methods.Type.CHAR;
import static methods.Type.DOUBLE;
import static methods.Type.FLOAT;
import static methods.Type.INT;
import static methods.Type.LONG;
import static methods.Type.SHORT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes, for one seed N, a method mN that is one loop over arrays, of the kinds that the compiler
 * vectorizes or unrolls and of kinds that only look so. runN calls it with an {@link ArrayTrial}'s inputs.
 */
final class ArrayLoops {
    /** The seeds from here on are all array loops. Of those before, every fifth is. */
    static final int FIRST_SEED = 1_000_000;

    private static final List<Type> TYPES = List.of(BYTE, BYTE, SHORT, CHAR, INT, INT, LONG, FLOAT, DOUBLE);
    private static final List<String> HEADERS = List.of("int i = from; i < to; i++", "int i = from; i < to; i++",
            "int i = from; i < to; i++", "int i = from; i <= to - 1; i++", "int i = to - 1; i >= from; i--",
            "int i = to; i > from; i--", "int i = from; i != to; i++", "int i = to; i != from; i--",
            "int i = from; i < to; i++", "int i = from; i < to; i++",
            "int i = from; i < to; i += 2", "int i = from; i < to; i += 3", "int i = to - 1; i >= from; i -= 2");
    /** j is a second counter. The trial keeps all of these in bounds until its last calls. */
    private static final List<String> INDEXES = List.of("i", "i", "i", "i", "i + 1", "i - 1", "i + 2", "i + shift",
            "shift + i - 1", "i - shift", "i + 17", "j");
    private static final List<String> ODD_INDEXES = List.of("from", "2 * i - from", "2 * i - from + 1", "to - i + from", "i & 15");

    private final Dice dice;
    private final List<Type> types;
    private final boolean hasOddIndexes;
    private final boolean hasNeighbours;
    private final boolean hasBuffers;
    /** How many elements in a row a round stores, as for the channels of a pixel. */
    private final int channels;

    private ArrayLoops(int seed) {
        dice = new Dice(seed);
        Type first = dice.pick(TYPES);
        types = dice.percent(55) ? List.of(first) : List.of(first, dice.pick(TYPES)).stream().distinct().toList();
        hasOddIndexes = dice.percent(15);
        hasNeighbours = dice.percent(60);
        hasBuffers = dice.percent(20);
        channels = dice.percent(80) ? 1 : dice.pick(List.of(2, 2, 4));
    }

    static boolean hasSeed(int seed) {
        return seed >= FIRST_SEED || seed % 5 == 0;
    }

    static String source(int seed) {
        return new ArrayLoops(seed).write(seed);
    }

    private String write(int seed) {
        List<String> parameters = new ArrayList<>(List.of("int from", "int to", "int shift", "int k"));
        List<String> arguments = new ArrayList<>(List.of("trial.from", "trial.to", "trial.shift", "(int) trial.bits()"));
        for (Type type : types) {
            parameters.add("%1$s %1$sValue, %1$s[] %1$sA, %1$s[] %1$sB, %1$s[] %1$sC".formatted(type));
            arguments.add("(%s) trial.%s()".formatted(type, type.isIntegral() ? "bits" : "real"));
            for (int i = 0; i < 3; i++) {
                arguments.add("trial.array(%s[].class)".formatted(type));
            }
        }
        if (hasBuffers) {
            parameters.add("java.nio.ByteBuffer bufferA, java.nio.ByteBuffer bufferB, byte[] raw");
            arguments.add("trial.buffer(), trial.buffer(), trial.bytesOfBuffers()");
        }
        StringBuilder body = new StringBuilder();
        for (int left = dice.percent(65) ? 1 : dice.between(0, 3); left > 0; left--) {
            body.append("            ").append(statement()).append('\n');
        }
        return """
                    static long m%1$d(%2$s) {
                        int j = from + 2, out = from, intSum = k;
                        long longSum = ~k;
                        float floatMost = k;
                        double doubleMost = -0.0;
                        for (%4$s, j++) {
                %5$s        }
                        return 31 * longSum + 7L * intSum + j + out + Float.floatToIntBits(floatMost)
                                + Double.doubleToLongBits(doubleMost);
                    }
                    static void run%1$d() {
                        for (var trial = new methods.ArrayTrial(%1$d); trial.next(); ) {
                            try {
                                trial.returned(m%1$d(%3$s));
                            } catch (RuntimeException e) {
                                trial.threw(e);
                            }
                        }
                    }
                """.formatted(seed, String.join(", ", parameters), String.join(", ", arguments), dice.pick(HEADERS), body);
    }

    private String statement() {
        Type type = dice.pick(types);
        if (dice.percent(12)) {
            // Some of these are first taken only after the loop has been compiled.
            return dice.pick("if (" + element(type) + " == (" + type + ") Long.MAX_VALUE) break;",
                    "if (i < to && " + element(type) + " == 64) return -i;", "if (i - from > 100) intSum--;",
                    "if (90 <= to - 2 * i + from) return i;", "if (i + Integer.MAX_VALUE - 120 < 0) longSum++;");
        }
        if (!type.isIntegral() && dice.percent(30)) {
            return dice.pick("$ = Math.max($, #);", "$ = Math.min(#, $);", "$ = Math.max(Math.abs(#), $);")
                    .replace("$", type + "Most").replace("#", element(type));
        }
        if (dice.percent(70)) {
            // Which NaN a computation gives is not specified, and a buffer would show its bits.
            return hasBuffers && type.isIntegral() && dice.percent(60) ? storeToBuffer(type)
                    : channels > 1 ? storeChannels(type) : store(type, arrayElement(type));
        }
        Type sumType = type == LONG || dice.percent(25) ? LONG : INT;
        String sum = sumType + "Sum";
        return dice.pick("$ += #;", "$ += #;", "$ -= #;", "$ ^= #;", "$ &= # | 0x5555;", "$ |= # & k;", "$ *= # | 1;",
                        "$ = Math.max($, #);", "$ = Math.min(#, $);", "{ var x = #; if (x > $) $ = x; }",
                        "{ var x = #; if (x > 3) $ += x; }", "if (# < 0) $++;", "$ = 31 * $ + #;", "$ = # + $ * -7;",
                        "$ = # - $;",
                        "{ $ += #; $ ^= k; }", "$ = #;", "%s = (%s) ($ += #);".formatted(arrayElement(type), type))
                .replace("$", sum).replace("#", "(" + sumType + ") " + value(type, dice.between(0, 2)));
    }

    private String store(Type type, String element) {
        return "%s %s (%s) %s;".formatted(
                element, dice.pick("=", "=", "=", "+="), type, value(dice.pick(types), dice.between(0, 3)));
    }

    /** Starts with any channel, and sometimes leaves one out. */
    private String storeChannels(Type type) {
        String array = type + dice.pick("A", "B", "C");
        boolean counts = dice.percent(20);
        int first = dice.below(channels);
        StringBuilder stores = new StringBuilder();
        for (int i = dice.percent(10) ? 1 : 0; i < channels; i++) {
            stores.append(store(type, array + "[" + (counts ? "out++" : channel((first + i) % channels)) + "]"));
        }
        return stores.toString();
    }

    private String channel(int number) {
        return "%d * i - %d * from + %d".formatted(channels, channels - 1, number);
    }

    private String storeToBuffer(Type type) {
        String value = "(%s) %s".formatted(type, value(dice.pick(types), dice.between(0, 2)));
        return type != BYTE && dice.percent(25) ? "%s.set(raw, %s, %s);".formatted(view(type), offset(type), value)
                : "buffer%s.put%s(%s, %s);".formatted(dice.pick("A", "B"), suffix(type), offset(type), value);
    }

    private String loadFromBuffer(Type type) {
        if (dice.percent(25)) {
            return type == BYTE ? "raw[%s]".formatted(offset(type))
                    : "((%s) %s.get(raw, %s))".formatted(type, view(type), offset(type));
        }
        return "buffer%s.get%s(%s)".formatted(dice.pick("A", "B"), suffix(type), offset(type));
    }

    private static String suffix(Type type) {
        return type == BYTE ? "" : type.capitalized();
    }

    private static String view(Type type) {
        return "methods.ArrayTrial." + type.name() + "S";
    }

    private String offset(Type type) {
        String size = type == BYTE ? "1" : type == SHORT || type == CHAR ? "2" : type == INT || type == FLOAT ? "4" : "8";
        return dice.pick("$ * i", "$ * i", "$ * i", "$ * j", "$ * i + shift", "$ * i + 1", "$ * (i - shift)", "from", "i")
                .replace("$", size);
    }

    private String element(Type type) {
        return hasBuffers && dice.percent(60) ? loadFromBuffer(type) : arrayElement(type);
    }

    private String arrayElement(Type type) {
        String index = hasOddIndexes && dice.percent(30) ? dice.pick(ODD_INDEXES) : hasNeighbours ? dice.pick(INDEXES) : "i";
        if (channels > 1 && dice.percent(65)) {
            index = channel(dice.between(-1, channels)) + dice.pick("", "", "", " + shift");
        }
        return type + dice.pick("A", "B", "C") + "[" + index + "]";
    }

    /** Its type is the given one, or int for a narrower one. */
    private String value(Type type, int depth) {
        if (depth == 0) {
            int kind = dice.below(100);
            return kind < 70 ? element(type) : kind < 80 ? type + "Value"
                    : kind < 84 ? "((" + type + ") " + dice.pick("i", "j") + ")" : "(" + dice.pick(type.constants) + ")";
        }
        // Each # is a value. So is @, but the same one at each place.
        String template = dice.percent(45)
                ? dice.pick("# + #", "# - #", "# * #", "-#", "Math.abs(#)", "Math.min(#, #)", "Math.max(#, #)",
                        "@ " + dice.pick("<", "<=", "==", "!=", ">", ">=") + " # ? @ : " + type + "Value",
                        "@ < 3 ? 3 : @ > 100 ? 100 : @", "!(@ >= 1) ? -@ : @", "k > 0 ? @ : @ + 1")
                : dice.percent(15) ? "(" + type + ") " + value(dice.pick(types), depth - 1)
                : type.isIntegral()
                ? dice.pick("# & #", "# | #", "# ^ #", "~#", "# & 255", "(# & 255) + (# & 255) >> 1", "# << 3", "# >> 1",
                        "# >> 9", "# >>> 2", "(# & 255) >>> k", "# << k", "# >> k", "# << #", "# >> #", "# >>> #",
                        "# >>> 33", "# / 7", "# % 10", "# / 4",
                        "# / (k | 1)", "# % (k | 1)", "# / #", "(byte) #", "(short) #", "(char) #",
                        type == LONG ? "Long.rotateLeft(#, k)" : "Integer.rotateRight(#, k)", "(int) ((long) # * # >> 16)",
                        type == LONG ? "Long.rotateRight(#, (int) #)" : "Integer.rotateLeft(#, #)",
                        "Short.reverseBytes((short) #)", "Long.compare(#, #)",
                        "(" + type + ") (long) (# * 1.5)", "(" + type + ") (float) (long) #",
                        (type == LONG ? "Long." : "Integer.") + dice.pick(
                                "bitCount(#)", "numberOfLeadingZeros(#)", "numberOfTrailingZeros(#)", "reverseBytes(#)"))
                : dice.pick("# + #", "# * #", "# / #", "(" + type + ") Math.sqrt(#)", "(" + type + ") Math.floor(#)",
                        "(" + type + ") Math.rint(#)", "(" + type + ") (int) #", "(float) #",
                        "Math.fma(#, #, #)", "Math.fma(@, @, @)", "# / 4", "(" + type + ") Math.round((float) #)",
                        "(" + type + ") Math.round((double) #)", "(" + type + ") (long) #");
        String shared = value(type, depth - 1);
        return template.chars()
                .mapToObj(c -> c == '#' ? value(type, dice.below(depth)) : c == '@' ? shared : Character.toString(c))
                .collect(Collectors.joining("", "(", ")"));
    }
}
