// The detail messages of NullPointerExceptions raised by the VM.
public class HelpfulNulls {
    HelpfulNulls next; int value; long[] longs; String[][] grid = new String[2][];
    static HelpfulNulls root;

    static String nothing(int a, String b) { return null; }
    static void attempt(Runnable r) { try { r.run(); } catch (NullPointerException e) { System.out.println(e.getMessage()); } }

    public static void main(String[] args) {
        HelpfulNulls h = new HelpfulNulls();
        attempt(() -> root.value = 1); // expect: Cannot assign field "value" because "HelpfulNulls.root" is null
        attempt(() -> System.out.println(h.next.value)); // expect: Cannot read field "value" because "h.next" is null
        attempt(() -> h.longs[0] = 1); // expect: Cannot store to long array because "h.longs" is null
        attempt(() -> System.out.println(h.longs.length));
        // expect: Cannot read the array length because "h.longs" is null
        attempt(() -> h.grid[1][0].length()); // expect: Cannot load from object array because "h.grid[1]" is null
        attempt(() -> nothing(1, "").indexOf("x", 2));
        // expect: Cannot invoke "String.indexOf(String, int)" because the return value of "HelpfulNulls.nothing(int, String)" is null
        attempt(() -> { Integer boxed = null; h.value = boxed; });
        // expect: Cannot invoke "java.lang.Integer.intValue()" because "boxed" is null
        attempt(() -> { synchronized (root) { h.value++; } });
        // expect: Cannot enter synchronized block because "HelpfulNulls.root" is null
        attempt(() -> { throw null; }); // expect: Cannot throw exception because "null" is null
        attempt(() -> { throw new NullPointerException(); }); // expect: null
    }
}
