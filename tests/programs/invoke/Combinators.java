// The method-handle combinators, each of which spins a different kind of lambda form.
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongBinaryOperator;

public class Combinators {
    static String mix(int i, long j, double d, String s) { return i + " " + j + " " + d + " " + s; }
    static long divide(long a, long b) { return a / b; }
    static long recover(ArithmeticException e, long a) { return -a; }
    static long cleanUp(Throwable thrown, long result) { return result + 1000; }
    static long accumulate(long total, int i) { return total + i; }
    static boolean isSmall(long a) { return a < 10; }
    static int sum(int[] values) { return Arrays.stream(values).sum(); }

    static MethodHandle find(String name) throws IllegalAccessException {
        return lookup().unreflect(Arrays.stream(Combinators.class.getDeclaredMethods())
                .filter(method -> method.getName().equals(name)).findAny().orElseThrow());
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle mix = find("mix");
        MethodHandle divide = find("divide");
        System.out.println(insertArguments(mix, 1, 1L << 40, 0.5).invoke(1, "bound"));
        // expect: 1 1099511627776 0.5 bound
        System.out.println(dropArguments(mix, 1, float.class).invoke(1, 9f, 2L, 3.0, "dropped"));
        // expect: 1 2 3.0 dropped
        MethodHandle reversed = permuteArguments(
                mix, methodType(String.class, String.class, double.class, long.class, int.class), 3, 2, 1, 0);
        System.out.println(reversed.invoke("reversed", 3.0, 2L, 1)); // expect: 1 2 3.0 reversed
        System.out.println(collectArguments(mix, 1, divide).invoke(1, 84L, 2L, 3.0, "collected"));
        // expect: 1 42 3.0 collected
        System.out.println(mix.asSpreader(Object[].class, 3).invoke(1, new Object[] {2, 3f, "spread"}));
        // expect: 1 2 3.0 spread
        System.out.println(filterArguments(divide, 1, find("sum").asType(methodType(long.class, int[].class)))
                .invoke(60L, new int[] {1, 2, 3})); // expect: 10
        System.out.println(filterReturnValue(divide, find("isSmall")).invoke(18L, 2L)); // expect: true
        System.out.println(foldArguments(divide, constant(long.class, 100L)).invoke(5L)); // expect: 20

        MethodHandle guarded = guardWithTest(find("isSmall"), divide, empty(divide.type()));
        System.out.println(guarded.invoke(8L, 2L) + " " + guarded.invoke(80L, 2L)); // expect: 4 0
        System.out.println(catchException(divide, ArithmeticException.class, find("recover")).invoke(7L, 0L));
        // expect: -7
        System.out.println(tryFinally(divide, find("cleanUp")).invoke(8L, 2L)); // expect: 1004
        System.out.println(countedLoop(constant(int.class, 200), null, find("accumulate")).invoke()); // expect: 19900
        System.out.println(explicitCastArguments(identity(int.class), methodType(byte.class, double.class)).invoke(200.9));
        // expect: -56

        List<Integer> many = Collections.nCopies(250, 2);
        System.out.println(find("sum").asCollector(int[].class, many.size()).invokeWithArguments(many)); // expect: 500
        System.out.println(exactInvoker(divide.type()).invoke(divide, 9L, 3L)); // expect: 3
        System.out.println(MethodHandleProxies.asInterfaceInstance(LongBinaryOperator.class, divide).applyAsLong(10, 5));
        // expect: 2
    }
}
