// When classes are initialized, in what order, recursively, and after a failure.
public class InitOrder {
    static int say(String s, int v) { System.out.println(s + " " + v); return v; }
    interface Plain { int P = say("Plain", 1); }
    interface WithDefault { int W = say("WithDefault", 2); default void m() {} }
    static class Base { static int b = say("Base", 3); Base() { show(); } void show() {} }
    static class Sub extends Base implements Plain, WithDefault {
        static final int CONSTANT = 99;
        static int s = say("Sub", 4);
        int field = say("field", 5);
        void show() { say("show", field); }
    }
    static class Ping { static int v = say("Ping", Pong.v + 1); }
    static class Pong { static int v = say("Pong", Ping.v + 10); }
    static class Broken { static int v = 1 / say("Broken", 0); }

    public static void main(String[] args) throws Exception {
        say("constant", Sub.CONSTANT + new Sub[2].length + Sub.class.getName().length()); // expect: constant 114
        Class.forName("InitOrder$Sub", false, InitOrder.class.getClassLoader());
        say("inherited", Sub.b);
        // expect: Base 3
        // expect: inherited 3
        new Sub().show();
        // expect: WithDefault 2
        // expect: Sub 4
        // expect: show 0
        // expect: field 5
        // expect: show 5
        say("interface", Sub.P);
        // expect: Plain 1
        // expect: interface 1
        say("cycle", Ping.v * 100 + Pong.v);
        // expect: Pong 10
        // expect: Ping 11
        // expect: cycle 1110
        for (int i = 0; i < 2; i++) {
            try { say("unreachable", Broken.v); }
            catch (ExceptionInInitializerError e) { System.out.println(e + " " + e.getCause()); }
            catch (NoClassDefFoundError e) { System.out.println(e); }
            // expect: Broken 0
            // expect: java.lang.ExceptionInInitializerError java.lang.ArithmeticException: / by zero
            // expect: java.lang.NoClassDefFoundError: Could not initialize class InitOrder$Broken
        }
    }
}
