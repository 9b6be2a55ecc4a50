// A parser that reads settings one character at a time, each as a String, into lists of its own.
// large: 200
import java.util.Arrays;

public class SettingsReader {
    static final class Sequence<T> {
        private Object[] items = new Object[8];
        private int size;

        void append(T item) {
            if (size == items.length) items = Arrays.copyOf(items, size * 2);
            items[size++] = item;
        }

        @SuppressWarnings("unchecked")
        T at(int index) { return index < size ? (T) items[index] : null; }
    }

    abstract static class Value {
        abstract int weight();
    }

    static final class Word extends Value {
        final String text;

        Word(String text) { this.text = text; }

        int weight() { return text.length(); }
    }

    static final class Group extends Value {
        final Sequence<String> names = new Sequence<>();
        final Sequence<Value> values = new Sequence<>();
        final int[] slots = new int[16];

        void put(String name, Value value) {
            slots[name.length() * 7 & 15] = names.size + 1;
            names.append(name);
            values.append(value);
        }

        int weight() {
            int sum = slots[5];
            for (int i = 0; i < values.size; i++) sum = sum * 3 + values.at(i).weight();
            return sum;
        }
    }

    private final String input;
    private int index = -1;
    private int line = 1;
    private int column;
    private String letter;
    private String pending = "";

    SettingsReader(String input) {
        this.input = input;
        advance();
    }

    void advance() {
        if ("\n".equals(letter)) {
            line++;
            column = 0;
        }
        column++;
        letter = ++index < input.length() ? input.substring(index, index + 1) : null;
    }

    boolean take(String wanted) {
        if (!wanted.equals(letter)) return false;
        advance();
        return true;
    }

    boolean isBlank() { return " ".equals(letter) || "\t".equals(letter) || "\n".equals(letter); }

    boolean isDigit() {
        return "0".equals(letter) || "1".equals(letter) || "2".equals(letter) || "3".equals(letter) || "4".equals(letter)
                || "5".equals(letter) || "6".equals(letter) || "7".equals(letter) || "8".equals(letter) || "9".equals(letter);
    }

    void skipBlanks() {
        while (isBlank()) advance();
    }

    Value value() {
        skipBlanks();
        switch (letter) {
            case "(": return group();
            case "'": return new Word(quoted());
            case "+": advance(); return new Word("on");
            case "-": advance(); return new Word("off");
            default:
                int start = index;
                while (isDigit()) advance();
                if (start == index) throw new IllegalStateException("no value at " + line + ":" + column);
                return new Word(input.substring(start, index));
        }
    }

    Value group() {
        advance();
        Group group = new Group();
        do {
            skipBlanks();
            String name = quoted();
            if (!take("=")) throw new IllegalStateException("no = at " + line + ":" + column);
            group.put(name, value());
            skipBlanks();
        } while (take(";"));
        take(")");
        return group;
    }

    String quoted() {
        advance();
        int start = index;
        while (!letter.equals("'")) {
            if (letter.equals("\\")) {
                pending += input.substring(start, index);
                advance();
                start = index;
            }
            advance();
        }
        String text = "".equals(pending) ? input.substring(start, index) : pending + input.substring(start, index);
        pending = "";
        advance();
        return text;
    }

    public static void main(String[] args) {
        StringBuilder text = new StringBuilder("(");
        for (int i = 0; i < 150; i++) {
            text.append("'window" + i + "'=('title'='Room " + i * 37 + "'; 'size'=('w'=" + i * 913 + ";'h'=480);\n 'shown'=+; 'tabs'=-);");
        }
        String document = text + "'last'='it\\'s over')";
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 80; i++) checksum = checksum * 31 + new SettingsReader(document).value().weight();
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
