// Annotations, reflection and dynamic proxies in a home-made test runner.
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class MiniTestRunner {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Test { int order(); String[] tags() default {}; Class<? extends Throwable> expect() default Error.class; }
    interface Calc { long add(int a, long b); default String name() { return "calc"; } }
    static class Suite {
        private Map<String, List<int[]>> cache;
        private int calls;
        @Test(order = 2, expect = ArithmeticException.class) int divide() { return 1 / (calls - calls); }
        @Test(order = 1, tags = {"fast", "io"}) private double count() { return ++calls * 1.5; }
        void helper(String... s) {}
    }

    public static void main(String[] args) throws Exception {
        Object suite = Class.forName("MiniTestRunner$Suite").getDeclaredConstructor().newInstance();
        Method[] ms = Suite.class.getDeclaredMethods();
        Arrays.sort(ms, Comparator.comparing(Method::getName));
        for (Method m : ms) {
            Test t = m.getAnnotation(Test.class);
            System.out.println(m.toGenericString() + (t == null ? "" : " " + t.order() + Arrays.toString(t.tags())));
            // expect: private double MiniTestRunner$Suite.count() 1[fast, io]
            if (t == null) continue;
            try { Object r = null; for (int i = 0; i < 40; i++) r = m.invoke(suite); System.out.println(r); }
            catch (InvocationTargetException e) { System.out.println(t.expect().isInstance(e.getCause()) + " " + e.getCause()); }
            // expect: 60.0
            // expect: int MiniTestRunner$Suite.divide() 2[]
            // expect: true java.lang.ArithmeticException: / by zero
            // expect: void MiniTestRunner$Suite.helper(java.lang.String...)
        }
        Field f = Suite.class.getDeclaredField("calls");
        f.set(suite, (short) (f.getInt(suite) + 2));
        System.out.println(f.get(suite) + " " + Suite.class.getDeclaredField("cache").getGenericType());
        // expect: 42 java.util.Map<java.lang.String, java.util.List<int[]>>
        try { f.set(suite, "x"); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
        // expect: Can not set int field MiniTestRunner$Suite.calls to java.lang.String
        try { Suite.class.getMethod("nope", int.class); } catch (NoSuchMethodException e) { System.out.println(e); }
        // expect: java.lang.NoSuchMethodException: MiniTestRunner$Suite.nope(int)
        Calc c = (Calc) Proxy.newProxyInstance(Calc.class.getClassLoader(), new Class<?>[] {Calc.class}, (p, m, a) -> {
            System.out.println("call " + m.getName() + Arrays.toString(a));
            // expect: call add[1, 1099511627776]
            // expect: call namenull
            return m.isDefault() ? InvocationHandler.invokeDefault(p, m, a) : (Object) ((Integer) a[0] + (Long) a[1]);
        });
        System.out.println(c.add(1, 1L << 40) + " " + c.name() + " " + Proxy.isProxyClass(c.getClass()));
        // expect: 1099511627777 calc true
    }
}
