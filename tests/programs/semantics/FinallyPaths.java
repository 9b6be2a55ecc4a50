// Control flow through finally, try-with-resources, suppressed exceptions and monitor release.
import java.util.Arrays;

public class FinallyPaths {
    record Res(String name, boolean fails) implements AutoCloseable {
        public void close() { System.out.println("close " + name); if (fails) throw new IllegalStateException(name); }
    }

    static long keeps() { long x = 1; try { return x; } finally { x = 2; } }
    static int overrides() { try { throw new Error("lost"); } finally { return 3; } }
    static String loops() {
        StringBuilder s = new StringBuilder();
        outer:
        for (int i = 0; i < 5; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 1) throw new ArithmeticException();
                    if (i == 3) break outer;
                    s.append("body");
                } finally { s.append(" f" + i); }
            } catch (ArithmeticException | NullPointerException e) { s.append(" caught"); } finally { s.append(";"); }
        }
        return s.toString();
    }

    public static void main(String[] args) {
        System.out.println(keeps() + " " + overrides() + loops()); // expect: 1 3 f0; f1 caught;body f2; f3;
        try (Res a = new Res("a", true); Res none = null; Res b = new Res("b", true)) {
            throw new RuntimeException("body", new Error("cause"));
        // expect: close b
        // expect: close a
        } catch (RuntimeException e) { System.out.println(e + " " + e.getCause() + " " + Arrays.toString(e.getSuppressed())); }
        // expect: java.lang.RuntimeException: body java.lang.Error: cause [java.lang.IllegalStateException: b, java.lang.IllegalStateException: a]
        try (Res a = new Res("c", true); Res b = new Res("d", false)) { System.out.println("fine"); }
        catch (RuntimeException e) { System.out.println(e + " " + e.getSuppressed().length); }
        // expect: fine
        // expect: close d
        // expect: close c
        // expect: java.lang.IllegalStateException: c 0
        Object lock = new Object();
        try { synchronized (lock) { synchronized (lock) { throw new Error("held " + Thread.holdsLock(lock)); } } }
        catch (Error e) { System.out.println(e.getMessage() + " " + Thread.holdsLock(lock)); }
        // expect: held true false
    }
}
