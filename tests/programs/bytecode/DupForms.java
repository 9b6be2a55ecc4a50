// Every form of dup, swap and pop2 (in DupForms.j), with a collection while the shuffled values are on the stack.
public class DupForms {
    static final StringBuilder TRACE = new StringBuilder();

    static Object a() { return new StringBuilder("a"); }
    static Object b() { return new StringBuilder("b"); }

    static void begin(String instruction) {
        TRACE.append('\n').append(instruction);
        System.gc();
    }

    static void take(Object value) { TRACE.append(' ').append(value); }
    static void take(int value) { TRACE.append(' ').append(value); }
    static void take(long value) { TRACE.append(' ').append(value); }
    static void take(float value) { TRACE.append(' ').append(value); }
    static void take(double value) { TRACE.append(' ').append(value); }

    public static void main(String[] args) {
        Shuffles.run();
        System.out.println(TRACE.substring(1));
        // expect: dup: a a
        // expect: dup_x1: 7 a 7
        // expect: dup_x2: b 7 a b
        // expect: dup_x2: a 5000000001 a
        // expect: dup2: 7 a 7 a
        // expect: dup2: 5000000001 5000000001
        // expect: dup2_x1: b 7 a b 7
        // expect: dup2_x1: 5000000001 a 5000000001
        // expect: dup2_x2: 1.5 b 7 a 1.5 b
        // expect: dup2_x2: 5000000001 7 a 5000000001
        // expect: dup2_x2: 7 a 5000000001 7 a
        // expect: dup2_x2: 0.25 5000000001 0.25
        // expect: swap: a 7
        // expect: pop2: b
        // expect: pop2: a
    }
}
