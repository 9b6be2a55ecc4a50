// A recursive-descent JSON parser that builds maps, lists, strings and numbers, and a walk over the result.
// large: 200
import java.util.*;

public class JsonParser {
    sealed interface Json permits Text, Numeral, Literal, Items, Members {}

    record Text(String value) implements Json {}

    record Numeral(double value) implements Json {}

    enum Literal implements Json { TRUE, FALSE, NULL }

    record Items(List<Json> items) implements Json {}

    record Members(Map<String, Json> members) implements Json {}

    private final String text;
    private int position;

    JsonParser(String text) {
        this.text = text;
    }

    char peek() {
        return position < text.length() ? text.charAt(position) : 0;
    }

    void skipSpace() {
        while (Character.isWhitespace(peek())) position++;
    }

    boolean accept(char wanted) {
        skipSpace();
        if (peek() != wanted) return false;
        position++;
        return true;
    }

    void expect(char wanted) {
        if (!accept(wanted)) throw new IllegalArgumentException("expected " + wanted + " at " + position);
    }

    Json value() {
        skipSpace();
        return switch (peek()) {
            case '{' -> members();
            case '[' -> items();
            case '"' -> new Text(string());
            case 't' -> word("true", Literal.TRUE);
            case 'f' -> word("false", Literal.FALSE);
            case 'n' -> word("null", Literal.NULL);
            default -> numeral();
        };
    }

    Json word(String spelling, Json meaning) {
        if (!text.startsWith(spelling, position)) throw new IllegalArgumentException("expected " + spelling);
        position += spelling.length();
        return meaning;
    }

    Json members() {
        Map<String, Json> members = new LinkedHashMap<>();
        expect('{');
        if (accept('}')) return new Members(members);
        do {
            String name = string();
            expect(':');
            members.put(name, value());
        } while (accept(','));
        expect('}');
        return new Members(members);
    }

    Json items() {
        List<Json> items = new ArrayList<>();
        expect('[');
        if (accept(']')) return new Items(items);
        do {
            items.add(value());
        } while (accept(','));
        expect(']');
        return new Items(items);
    }

    String string() {
        expect('"');
        StringBuilder letters = new StringBuilder();
        for (char letter; (letter = text.charAt(position++)) != '"'; ) {
            if (letter == '\\') letter = text.charAt(position++) == 'n' ? '\n' : text.charAt(position - 1);
            letters.append(letter);
        }
        return letters.toString();
    }

    Json numeral() {
        int start = position;
        while (Character.isDigit(peek()) || peek() == '-' || peek() == '.') position++;
        String digits = text.substring(start, position);
        return new Numeral(digits.indexOf('.') < 0 ? Long.parseLong(digits) : Double.parseDouble(digits));
    }

    static long weigh(Json json) {
        long weight = 1;
        if (json instanceof Text text) return text.value().length();
        if (json instanceof Numeral numeral) return (long) numeral.value();
        if (json instanceof Items items) {
            for (Json item : items.items()) weight = weight * 3 + weigh(item);
        } else if (json instanceof Members members) {
            for (var member : members.members().entrySet()) weight += member.getKey().length() * weigh(member.getValue());
        }
        return weight;
    }

    public static void main(String[] args) {
        Random random = new Random(5);
        StringJoiner orders = new StringJoiner(",\n  ", "[", "]");
        for (int i = 0; i < 100; i++) {
            orders.add("{\"id\": " + random.nextInt(100_000) + ", \"customer\": \"reader\\n" + i + "\", \"paid\": "
                    + random.nextBoolean() + ", \"note\": null, \"lines\": [{\"title\": \"A field guide\", \"price\": "
                    + random.nextInt(50) + ".25, \"tags\": [\"birds\", \"used\"]}, {}], \"shelf\": [1, -2, 30]}");
        }
        String document = orders.toString();
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 100; i++) checksum = checksum * 31 + weigh(new JsonParser(document).value());
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
