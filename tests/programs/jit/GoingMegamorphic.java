// One interface call site and one type test see 1, 2, 3 and then 6 receiver types.
// compiled: GoingMegamorphic::site
public class GoingMegamorphic {
    interface Op { long apply(long x); default int cost() { return 1; } }
    static class Add implements Op { public long apply(long x) { return x + 12345; } }
    static class Mul implements Op { public long apply(long x) { return x * 6364136223846793005L; } }
    static class SubAdd extends Add { public int cost() { return 5; } }
    enum Rot implements Op { ONE; public long apply(long x) { return Long.rotateLeft(x, 13); } }

    static long site(Op op, long x) { return op.apply(x) + op.cost() + (op instanceof Add ? 3 : 0); }

    public static void main(String[] args) {
        long k = args.length + 99;
        Op[] ops = {new Add(), new Mul(), new SubAdd(), Rot.ONE, x -> x ^ k, Long::reverse};
        long x = 1;
        for (int kinds : new int[] {1, 2, 3, 6, 1}) {
            for (int i = 0; i < 200000; i++) x = site(ops[i % kinds], x);
            System.out.println(kinds + " " + x);
            // expect: 1 2469800001
            // expect: 2 -8429421018519307903
            // expect: 3 -75403488720257751
            // expect: 6 -3053604463219865385
            // expect: 1 -3053604460750065385
        }
    }
}
