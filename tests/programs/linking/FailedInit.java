// What each later use of a class sees after its initializer has thrown.
public class FailedInit {
    interface Action { void run() throws Exception; }

    static int fail(RuntimeException e) { throw e; }

    static class Broken {
        static int value = fail(new IllegalStateException("no config"));
        static void call() {}
    }

    static class Child extends Broken {}

    static class ThrowsError {
        static { if (true) throw new AssertionError("not wrapped"); }
    }

    interface BrokenDefault {
        int VALUE = fail(new ArithmeticException("in an interface"));
        default void method() {}
    }

    static class Implementor implements BrokenDefault {}

    static Escapes escaped;

    static class Escapes {
        static {
            escaped = new Escapes();
            helper();
            fail(new RuntimeException("late"));
        }

        static void helper() {}
        void instanceMethod() {}
        void callsStatic() { helper(); }
    }

    static void attempt(Action action) {
        try {
            action.run();
            System.out.println("no error");
        } catch (Throwable e) {
            System.out.println(e + (e.getCause() == null ? "" : " <- " + e.getCause()));
        }
    }

    public static void main(String[] args) {
        attempt(() -> Broken.value++);
        // expect: java.lang.ExceptionInInitializerError <- java.lang.IllegalStateException: no config
        attempt(() -> Broken.call());
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: no config [in thread "main"]
        attempt(() -> new Broken());
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: no config [in thread "main"]
        attempt(() -> Class.forName("FailedInit$Broken"));
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: no config [in thread "main"]
        attempt(() -> Broken.class.getDeclaredField("value").get(null));
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: no config [in thread "main"]
        attempt(() -> new Broken[1].getClass().getName()); // expect: no error
        attempt(() -> new Child());
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Broken <- java.lang.ExceptionInInitializerError: Exception java.lang.IllegalStateException: no config [in thread "main"]
        attempt(() -> new ThrowsError()); // expect: java.lang.AssertionError: not wrapped
        attempt(() -> new Implementor());
        // expect: java.lang.ExceptionInInitializerError <- java.lang.ArithmeticException: in an interface
        attempt(() -> new Escapes());
        // expect: java.lang.ExceptionInInitializerError <- java.lang.RuntimeException: late
        attempt(() -> escaped.instanceMethod()); // expect: no error
        attempt(() -> escaped.callsStatic());
        // expect: java.lang.NoClassDefFoundError: Could not initialize class FailedInit$Escapes <- java.lang.ExceptionInInitializerError: Exception java.lang.RuntimeException: late [in thread "main"]
    }
}
