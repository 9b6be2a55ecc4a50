// Where Java's Math differs from C's, or from StrictMath.
public class MathBuiltins {
    public static void main(String[] args) {
        double infinity = Double.POSITIVE_INFINITY;
        System.out.println(Math.pow(1, Double.NaN) + " " + Math.pow(-1, infinity) + " " + Math.pow(Double.NaN, 0));
        // expect: NaN NaN 1.0
        System.out.println(Math.pow(-0.0, -3) + " " + Math.pow(-8, 1.0 / 3) + " " + Math.pow(-2, 63));
        // expect: -Infinity NaN -9.223372036854776E18
        System.out.println(Math.log10(0) + " " + Math.log(-1) + " " + Math.sqrt(-0.0) + " " + Math.sin(infinity));
        // expect: -Infinity NaN -0.0 NaN
        System.out.println(Math.exp(1) + " " + Math.log10(1e22)); // expect: 2.718281828459045 22.0
        System.out.println(Math.log10(11)); // expect: 1.0413926851582251
    }
}
