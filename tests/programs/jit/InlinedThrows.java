// Null, bounds, divide and cast exceptions from inlined frames, with exact lines and side effects.
// compiled: InlinedThrows::outer
public class InlinedThrows {
    static int progress;

    static int leaf(int[] a, int i, int d, Object o) {
        progress++;
        int v = a[i];
        progress++;
        v /= d;
        progress++;
        return v + ((String) o).length();
    }
    static int middle(int[] a, int i, int d, Object o) { return leaf(a, i, d, o) + 1; }
    static int outer(int[] a, int i, int d, Object o) { return middle(a, i, d, o) * 2; }

    public static void main(String[] args) {
        int[] a = {10, 20, 30, 40};
        for (int kind = 0; kind < 4; kind++) {
            long sum = 0;
            try {
                for (int i = 0; ; i++) {
                    int bad = i == 200000 ? kind : -1;
                    sum += outer(bad == 0 ? null : a, bad == 1 ? 4 : i & 3, bad == 2 ? 0 : 3, bad == 3 ? a : "abc");
                }
            } catch (RuntimeException e) {
                System.out.println(sum + " " + progress + " " + e.getClass() + (kind == 0 ? "" : " " + e.getMessage()));
                // expect: 4800000 600001 class java.lang.NullPointerException
                for (StackTraceElement f : e.getStackTrace()) System.out.println("  " + f);
                // expect:   InlinedThrows.leaf(InlinedThrows.java:8)
                // expect:   InlinedThrows.middle(InlinedThrows.java:14)
                // expect:   InlinedThrows.outer(InlinedThrows.java:15)
                // expect:   InlinedThrows.main(InlinedThrows.java:24)
                // expect: 4800000 1200002 class java.lang.ArrayIndexOutOfBoundsException Index 4 out of bounds for length 4
                // expect:   InlinedThrows.leaf(InlinedThrows.java:8)
                // expect:   InlinedThrows.middle(InlinedThrows.java:14)
                // expect:   InlinedThrows.outer(InlinedThrows.java:15)
                // expect:   InlinedThrows.main(InlinedThrows.java:24)
                // expect: 4800000 1800004 class java.lang.ArithmeticException / by zero
                // expect:   InlinedThrows.leaf(InlinedThrows.java:10)
                // expect:   InlinedThrows.middle(InlinedThrows.java:14)
                // expect:   InlinedThrows.outer(InlinedThrows.java:15)
                // expect:   InlinedThrows.main(InlinedThrows.java:24)
                // expect: 4800000 2400007 class java.lang.ClassCastException class [I cannot be cast to class java.lang.String ([I and java.lang.String are in module java.base of loader 'bootstrap')
                // expect:   InlinedThrows.leaf(InlinedThrows.java:12)
                // expect:   InlinedThrows.middle(InlinedThrows.java:14)
                // expect:   InlinedThrows.outer(InlinedThrows.java:15)
                // expect:   InlinedThrows.main(InlinedThrows.java:24)
            }
        }
    }
}
