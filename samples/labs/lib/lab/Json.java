package lab;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as maps, lists, strings, numbers and booleans. The JDK has no library for it. */
public final class Json {
    private final String text;
    private int position;

    private Json(String text) {
        this.text = text;
    }

    /** An object, from keys and values in turn. */
    public static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            members.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return members;
    }

    /** The text is ASCII, so that it does not depend on the locale. */
    public static String write(Object value) {
        List<String> parts = new ArrayList<>();
        if (value instanceof Map<?, ?> members) {
            for (Map.Entry<?, ?> member : members.entrySet()) {
                parts.add(write(member.getKey()) + ": " + write(member.getValue()));
            }
            return "{" + String.join(", ", parts) + "}";
        }
        if (value instanceof Collection<?> elements) {
            for (Object element : elements) {
                parts.add(write(element));
            }
            return "[" + String.join(", ", parts) + "]";
        }
        return value instanceof String string ? quote(string) : String.valueOf(value);
    }

    private static String quote(String string) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : string.toCharArray()) {
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                quoted.append("\\u").append(Integer.toHexString(0x10000 | c).substring(1));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /** Reads an object that the VM or this library wrote. */
    public static Map<String, Object> read(String text) {
        return new Json(text).readObject();
    }

    private Object readValue() {
        return switch (peek()) {
            case '{' -> readObject();
            case '[' -> readArray();
            case '"' -> readString();
            default -> readWord();
        };
    }

    private Map<String, Object> readObject() {
        Map<String, Object> members = new LinkedHashMap<>();
        expect('{');
        while (!accept('}')) {
            String key = readString();
            expect(':');
            members.put(key, readValue());
            accept(',');
        }
        return members;
    }

    private List<Object> readArray() {
        List<Object> elements = new ArrayList<>();
        expect('[');
        while (!accept(']')) {
            elements.add(readValue());
            accept(',');
        }
        return elements;
    }

    private String readString() {
        expect('"');
        StringBuilder string = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            string.append(c == '\\' ? readEscape() : c);
        }
        return string.toString();
    }

    private char readEscape() {
        char letter = next();
        if (letter == 'u') {
            position += 4;
            return (char) Integer.parseInt(text, position - 4, position, 16);
        }
        int index = "bfnrt".indexOf(letter);
        return index < 0 ? letter : "\b\f\n\r\t".charAt(index);
    }

    private Object readWord() {
        int start = position;
        while (",]} ".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        String word = text.substring(start, position);
        if (word.equals("null")) {
            return null;
        }
        if (word.equals("true") || word.equals("false")) {
            return Boolean.valueOf(word);
        }
        if (word.contains(".") || word.contains("e")) {
            return Double.valueOf(word);
        }
        return Long.valueOf(word);
    }

    private char next() {
        return text.charAt(position++);
    }

    private char peek() {
        while (text.charAt(position) <= ' ') {
            position++;
        }
        return text.charAt(position);
    }

    private boolean accept(char wanted) {
        boolean isThere = peek() == wanted;
        if (isThere) {
            position++;
        }
        return isThere;
    }

    private void expect(char wanted) {
        if (!accept(wanted)) {
            throw new IllegalArgumentException("expected " + wanted + " at " + position + ": " + text);
        }
    }
}
