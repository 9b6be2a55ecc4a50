// What lies between an interface's method and the method behind a lambda, and what a program can see of its class.
// The seeded mode runs it through the bootstrap methods.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.*;

public class LambdaConversions {
    interface Marker {}

    interface Named extends Supplier<String> {
        @Override
        String get();
    }

    interface General {
        Object apply(String text);
    }

    interface Special {
        Integer apply(String text);
    }

    interface Both extends General, Special {}

    interface Portable<T, R> extends Function<T, R>, Serializable {}

    interface WithDefault {
        private String secret() {
            return "secret";
        }

        default Supplier<String> reveal() {
            return this::secret;
        }
    }

    static double half(double x) {
        return x / 2;
    }

    static long twice(long x) {
        return 2 * x;
    }

    static Runnable nothing() {
        return () -> {};
    }

    static String failure(Callable<?> action) {
        try {
            return "returned " + action.call();
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static String describe(Serializable lambda) throws Exception {
        Method method = lambda.getClass().getDeclaredMethod("writeReplace");
        method.setAccessible(true);
        SerializedLambda form = (SerializedLambda) method.invoke(lambda);
        return form.getImplMethodKind() + " " + form.getImplClass() + "." + form.getImplMethodName();
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        IntToDoubleFunction widened = LambdaConversions::half;
        Function<Character, Long> unboxedAndWidened = LambdaConversions::twice;
        ToDoubleFunction<Long> resultWidened = LambdaConversions::twice;
        IntFunction<String> boxed = java.util.Objects::toString;
        System.out.println(widened.applyAsDouble(3) + " " + unboxedAndWidened.apply('a')); // expect: 1.5 194
        System.out.println(resultWidened.applyAsDouble(1L << 40) + " " + boxed.apply(7)); // expect: 2.199023255552E12 7

        ToLongFunction<String> generic = Map.of("a", 1)::get;
        Predicate<String> flag = Map.of("a", true)::get;
        LongConsumer dropped = LambdaConversions::twice;
        dropped.accept(1);
        System.out.println(generic.applyAsLong("a") + " " + flag.test("a")); // expect: 1 true
        System.out.println(failure(() -> generic.applyAsLong("b"))); // expect: NullPointerException
        System.out.println(failure(() -> ((Function) unboxedAndWidened).apply("text"))); // expect: ClassCastException
        System.out.println(failure(() -> unboxedAndWidened.apply(null))); // expect: NullPointerException

        IntFunction<List<String>> constructor = ArrayList::new;
        Function<List<?>, String> ofObject = List::toString;
        Function<CharSequence, Integer> ofInterface = CharSequence::length;
        System.out.println(ofObject.apply(constructor.apply(3)) + ofInterface.apply("four")); // expect: []4
        System.out.println(new WithDefault() {}.reveal().get()); // expect: secret

        long big = 1L << 33;
        double real = 0.5;
        char letter = 'q';
        Named named = () -> big + " " + real + letter;
        Both bridged = String::length;
        System.out.println(((Supplier<?>) named).get() + " " + ((General) bridged).apply("abc")); // expect: 8589934592 0.5q 3
        System.out.println(Arrays.toString(((Runnable & Marker) () -> {}).getClass().getInterfaces())); // expect: [interface java.lang.Runnable, interface LambdaConversions$Marker]

        Portable<Integer, String> portable = x -> x + " " + big + letter;
        System.out.println(copy(portable).apply(1)); // expect: 1 8589934592q
        System.out.println(copy(Comparator.comparing((Portable<String, Integer>) String::length)).compare("a", "bb")); // expect: -1
        System.out.println(describe((Portable<List<?>, Integer>) List::size)); // expect: 9 java/util/List.size
        System.out.println(describe((Portable<ArrayList<?>, Object>) ArrayList::stream)); // expect: 9 java/util/Collection.stream
        System.out.println(describe((Portable<String, Object>) StringBuilder::new)); // expect: 8 java/lang/StringBuilder.<init>

        Class<?> type = named.getClass();
        System.out.println(type.isHidden() + " " + type.isSynthetic() + " " + type.getNestHost().getName()); // expect: true true LambdaConversions
        System.out.println(type.getName().startsWith("LambdaConversions$$Lambda")); // expect: true
        System.out.println(Arrays.stream(type.getDeclaredMethods()).map(Method::getName).toList()); // expect: [get]
        System.out.println(Arrays.stream(type.getDeclaredFields()).map(f -> f.getName() + f.getType()).toList()); // expect: [arg$1long, arg$2double, arg$3char]
        System.out.println(type.getProtectionDomain() == LambdaConversions.class.getProtectionDomain()); // expect: true
        System.out.println(nothing() == nothing()); // expect: true
    }
}
