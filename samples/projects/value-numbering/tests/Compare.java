// Compiles each method of Methods whose name starts with the argument, and compares its results with
// the interpreter's. The tests turn all other compiling off, so every node that is counted is theirs.
import cortado.VM;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

public class Compare {
    static final int TAME = 40, WILD = 15;

    /** Arguments for (int a, int b, double x, double y, int[] array, Object thing). The wild ones come last. */
    static List<Object[]> inputs() {
        Random random = new Random(1);
        int[] ints = {1, 2, 3, 5, 200, 70_000, -3, -70_000};
        double[] doubles = {1.5, -2.5, 7, Double.NaN};
        Object[] things = {"text", 7, "more", 8L};
        List<Object[]> inputs = new ArrayList<>();
        for (int i = 0; i < TAME + WILD; i++) {
            Object[] input = {
                ints[random.nextInt(ints.length)], ints[random.nextInt(ints.length)], doubles[random.nextInt(4)],
                doubles[random.nextInt(4)], new int[] {i, 4, -9, 16}, things[i % 4]
            };
            if (i >= TAME && i % 4 == 0) input[5] = null;
            if (i >= TAME && i % 5 == 1) input[1] = 0;
            if (i >= TAME && i % 7 == 2) input[4] = i % 2 == 0 ? null : new int[1];
            inputs.add(input);
        }
        return inputs;
    }

    static List<Object> results(Method method, List<Object[]> inputs) throws IllegalAccessException {
        List<Object> results = new ArrayList<>();
        for (Object[] input : inputs) {
            try {
                results.add(method.invoke(null, input));
            } catch (InvocationTargetException thrown) {
                results.add(thrown.getCause().getClass());
            }
        }
        return results;
    }

    static void compare(Method method, String description) throws IllegalAccessException {
        Class<?> holder = method.getDeclaringClass();
        // The compiler knows only the paths that have run. On the others, its code has to give up.
        results(method, inputs().subList(0, TAME));
        Check.that(VM.compile(holder, method.getName()), "the compiler gave up on " + description);
        List<Object> compiled = results(method, inputs());
        VM.invalidate(holder, method.getName());
        List<Object> interpreted = results(method, inputs());
        for (int i = 0; i < compiled.size(); i++) {
            if (compiled.get(i).equals(interpreted.get(i))) continue;
            System.err.printf("Compiled code has another result than the interpreter.%n  method       %s%n", description);
            System.err.printf("  arguments    %s%n  interpreted  %s%n  compiled     %s%n",
                    Arrays.deepToString(inputs().get(i)), interpreted.get(i), compiled.get(i));
            System.exit(1);
        }
    }

    public static void main(String[] args) throws IllegalAccessException {
        Method[] methods = Methods.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getName().startsWith(args[0])) compare(method, "Methods." + method.getName());
        }
    }
}
