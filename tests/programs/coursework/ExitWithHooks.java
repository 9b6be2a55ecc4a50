// System.exit with a status from inside try/finally, a shutdown hook, and enabled assertions.
// status: 42
// flags: -ea -Dcourse=cs101
public class ExitWithHooks {
    static int half(int n) {
        assert n % 2 == 0 : "odd " + n;
        return n / 2;
    }

    public static void main(String[] args) {
        Thread removed = new Thread(() -> System.out.println("removed hook ran"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook " + Thread.currentThread().getName()), "saver"));
        System.out.println(Runtime.getRuntime().removeShutdownHook(removed) + " " + System.getProperty("course") + " " + args.length);
        // expect: true cs101 0
        System.out.println(ExitWithHooks.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
        // expect: true false
        try {
            for (int n = 40; ; n = half(n)) System.out.println(n);
            // expect: 40
            // expect: 20
            // expect: 10
            // expect: 5
        } catch (AssertionError e) {
            System.out.println(e);
            // expect: java.lang.AssertionError: odd 5
            // expect: hook saver
            System.exit(42);
        } finally {
            System.out.println("finally ran");
        }
    }
}
