// Records, sealed types, enums with bodies, pattern instanceof, string switch and text blocks.
import java.util.*;

public class ExpressionTrees {
    sealed interface Expr permits Num, Bin {}
    record Num(long v) implements Expr {
        Num { if (v < 0) throw new IllegalArgumentException("negative " + v); }
    }
    record Bin(Op op, Expr l, Expr r) implements Expr {}
    enum Op {
        ADD { long apply(long a, long b) { return a + b; } },
        MUL { long apply(long a, long b) { return Math.multiplyExact(a, b); } };
        abstract long apply(long a, long b);
    }

    static long eval(Expr e) { return e instanceof Bin b ? b.op().apply(eval(b.l()), eval(b.r())) : ((Num) e).v(); }

    static Expr parse(Iterator<String> it) {
        String t = it.next();
        return switch (t) {
            case "+", "Aa" -> new Bin(Op.ADD, parse(it), parse(it));
            case "*", "BB" -> new Bin(Op.MUL, parse(it), parse(it));
            default -> new Num(Long.parseLong(t));
        };
    }

    public static void main(String[] args) {
        String source = """
            + 1 * 2 3
            Aa 4 \
            BB 5 6
            * 9999999999 9999999999
            + 1 -2
            + x 1
            """;
        for (String line : source.split("\n")) {
            try {
                Expr e = parse(List.of(line.split(" ")).iterator());
                System.out.println(e + " = " + eval(e) + " " + e.equals(parse(List.of(line.split(" ")).iterator())));
                // expect: Bin[op=ADD, l=Num[v=1], r=Bin[op=MUL, l=Num[v=2], r=Num[v=3]]] = 7 true
                // expect: Bin[op=ADD, l=Num[v=4], r=Bin[op=MUL, l=Num[v=5], r=Num[v=6]]] = 34 true
            } catch (RuntimeException e) { System.out.println(e); }
            // expect: java.lang.ArithmeticException: long overflow
            // expect: java.lang.IllegalArgumentException: negative -2
            // expect: java.lang.NumberFormatException: For input string: "x"
        }
        System.out.println(Arrays.toString(Expr.class.getPermittedSubclasses()) + Arrays.toString(Bin.class.getRecordComponents()));
        // expect: [class ExpressionTrees$Num, class ExpressionTrees$Bin][ExpressionTrees$Op op, ExpressionTrees$Expr l, ExpressionTrees$Expr r]
        System.out.println(EnumSet.allOf(Op.class) + " " + Op.valueOf("MUL").ordinal() + " " + new Num(1L << 40).hashCode());
        // expect: [ADD, MUL] 1 256
        try { Op.valueOf("DIV"); } catch (IllegalArgumentException e) { System.out.println(e.getMessage()); }
        // expect: No enum constant ExpressionTrees.Op.DIV
    }
}
