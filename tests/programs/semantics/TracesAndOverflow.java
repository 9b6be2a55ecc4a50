// Stack-trace line numbers, StackWalker, and StackOverflowError caught repeatedly.
public class TracesAndOverflow {
    static int depth, unwound;
    static class Widget {
        static { print(new Throwable()); }
        // expect: TracesAndOverflow$Widget.<clinit>(TracesAndOverflow.java:5) TracesAndOverflow.main(TracesAndOverflow.java:29)
        Widget(int n) { if (n > 0) new Widget(n - 1); else throw new IllegalStateException(); }
    }

    static void print(Throwable t) {
        for (StackTraceElement e : t.getStackTrace()) System.out.print(e + " ");
        System.out.println();
        // expect: TracesAndOverflow$Widget.<init>(TracesAndOverflow.java:7) TracesAndOverflow$Widget.<init>(TracesAndOverflow.java:7) TracesAndOverflow$Widget.<init>(TracesAndOverflow.java:7) TracesAndOverflow.main(TracesAndOverflow.java:29)
    }
    static void walk(int n) {
        if (n > 0) { walk(n - 1); return; }
        StackWalker w = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        w.forEach(f -> System.out.println(f.getDeclaringClass() + " " + f.getMethodName() + f.getDescriptor() + ":" + f.getLineNumber()));
        // expect: class TracesAndOverflow walk(I)V:18
        // expect: class TracesAndOverflow walk(I)V:16
        // expect: class TracesAndOverflow walk(I)V:16
        // expect: class TracesAndOverflow main([Ljava/lang/String;)V:30
        // expect: class TracesAndOverflow
        System.out.println(w.getCallerClass()); // expect: java.lang.StackOverflowError true true 1024 dive
    }
    static void dive() { depth++; try { dive(); } finally { unwound++; } }

    public static void main(String[] args) {
        try { new Widget(2); } catch (IllegalStateException e) { print(e); }
        walk(2);
        for (int i = 0; i < 10; i++) {
            depth = unwound = 0;
            try { dive(); } catch (StackOverflowError e) {
                System.out.println(e + " " + (depth > 1000) + " " + (depth == unwound) + " " + e.getStackTrace().length + " " + e.getStackTrace()[5].getMethodName());
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
                // expect: java.lang.StackOverflowError true true 1024 dive
            }
        }
    }
}
