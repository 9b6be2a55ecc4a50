// Dynamic proxies: their modules, boxing, default methods and exceptions.
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;

public class Proxies {
    interface Calculator {
        double mix(byte b, long l, float f, char c);
        default String describe() { return "mix gives " + mix((byte) 1, 2, 3, '4'); } // expect: mix [1, 2, 3.0, 4]
    }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass().getSimpleName() + " <- " + e.getCause());
        }
    }

    public static void main(String[] args) {
        Calculator calculator = proxy(Calculator.class, (self, method, arguments) -> {
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(self, method, arguments);
            }
            System.out.println(method.getName() + " " + Arrays.toString(arguments));
            return method.getName().equals("hashCode") ? (Object) 17 : (Object) 2.5;
        });
        System.out.println(calculator.describe()); // expect: mix gives 2.5
        System.out.println(calculator.hashCode());
        // expect: hashCode null
        // expect: 17
        System.out.println(Proxy.isProxyClass(calculator.getClass()) + " " + calculator.getClass().getModule().isNamed());
        // expect: true false

        LongSupplier supplier = proxy(LongSupplier.class, (self, method, arguments) -> 1L << 40);
        System.out.println(supplier.getAsLong() + " " + supplier.getClass().getModule().getName().startsWith("jdk.proxy"));
        // expect: 1099511627776 true

        InvocationHandler failing = (self, method, arguments) -> { throw new IOException("closed"); };
        attempt(() -> { proxy(Closeable.class, failing).close(); return null; }); // expect: IOException <- null
        attempt(() -> proxy(LongSupplier.class, failing).getAsLong());
        // expect: UndeclaredThrowableException <- java.io.IOException: closed
        attempt(() -> proxy(LongSupplier.class, (self, method, arguments) -> null).getAsLong());
        // expect: NullPointerException <- null
        attempt(() -> proxy(LongSupplier.class, (self, method, arguments) -> 1).getAsLong());
        // expect: ClassCastException <- null
    }
}
