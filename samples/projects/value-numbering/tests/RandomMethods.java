// Writes this many random methods, has javac compile them, and gives each to Compare. Expressions and
// tests are often repeated, in places that the first one dominates and in places that it does not.
//
// Arguments: the number of methods, and the seed that decides them.
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class RandomMethods {
    final Random random;
    final List<String> expressions = new ArrayList<>();
    final List<String> tests = new ArrayList<>();

    RandomMethods(Random random) {
        this.random = random;
    }

    String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Half of the time, one that the method has already. */
    String oldOr(List<String> old, String fresh) {
        if (!old.isEmpty() && random.nextBoolean()) return old.get(random.nextInt(old.size()));
        old.add(fresh);
        return fresh;
    }

    String expression(int depth) {
        if (depth == 0) return oneOf("a", "b", "a", "b", "3", "array.length");
        String left = expression(depth - 1), right = expression(random.nextInt(depth));
        return oldOr(expressions, switch (random.nextInt(8)) {
            case 0 -> "((" + oneOf("byte", "short", "char") + ") " + left + ")";
            case 1 -> "array[" + left + " & 3]";
            case 2 -> "(" + left + oneOf(" / b)", " % b)");
            default -> "(" + left + oneOf(" + ", " - ", " * ", " ^ ", " << ") + right + ")";
        });
    }

    String test() {
        String comparison = oneOf(" < ", " >= ", " == ", " != ", " > ", " <= ");
        return oldOr(tests, switch (random.nextInt(6)) {
            case 0 -> "x" + comparison + "y";
            case 1 -> oneOf("thing instanceof String", "thing instanceof Integer", "thing != null");
            case 2 -> expression(1) + comparison + "b";
            default -> "a" + comparison + "b";
        });
    }

    String statements(int depth, String indent) {
        StringBuilder text = new StringBuilder();
        for (int count = 1 + depth + random.nextInt(2); count > 0; count--) {
            String inner = indent + "  ";
            text.append(indent).append(switch (random.nextInt(depth > 0 ? 9 : 6)) {
                case 0 -> "array[" + random.nextInt(4) + "] = " + expression(1) + ";";
                case 1 -> oneOf("a += sum & 7;", "if (thing instanceof Integer) sum += (Integer) thing;");
                case 6, 7 -> "if (" + test() + ") {\n" + statements(depth - 1, inner) + indent + "} else {\n"
                        + statements(0, inner) + indent + "}";
                case 8 -> "for (int i%d = b & 3; i%<d > 0; i%<d--) {\n".formatted(depth) + statements(0, inner) + indent + "}";
                default -> "sum = sum * 31 + " + expression(2) + ";";
            }).append("\n");
        }
        return text.toString();
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Random random = new Random(Long.parseLong(args[1]));
        List<String> sources = new ArrayList<>();
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            sources.add("public static int m" + i + "(int a, int b, double x, double y, int[] array, Object thing) {\n"
                    + "  int sum = 0;\n" + new RandomMethods(random).statements(2, "  ") + "  return sum + array[0];\n}");
        }
        Class<?> made = Javac.compile("Made", "public class Made {" + String.join("\n", sources) + "}");
        for (int i = 0; i < sources.size(); i++) {
            Method method = made.getMethod("m" + i, int.class, int.class, double.class, double.class, int[].class, Object.class);
            Compare.compare(method, sources.get(i));
        }
    }
}
