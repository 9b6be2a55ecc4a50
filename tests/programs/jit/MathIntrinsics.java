// Compiled calls of Math and StrictMath give the bits that the first, interpreted calls gave.
// compiled: MathIntrinsics::compute
import java.util.Arrays;

public class MathIntrinsics {
    static final double[] VALUES = {0.3, -0.0, 7, -1e200, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN};

    static double[] compute(double x, double y) {
        return new double[] {Math.pow(x, 2), Math.pow(x, 3), Math.fma(x, y, -1), Math.fma((float) x, (float) y, -1),
            Math.atan2(x, y), Math.asin(x), Math.tanh(y), StrictMath.log(x), StrictMath.IEEEremainder(x, y)};
    }

    static int hashOfAll() {
        int hash = 0;
        for (double x : VALUES) {
            for (double y : VALUES) hash = hash * 31 + Arrays.hashCode(compute(x, y));
        }
        return hash;
    }

    public static void main(String[] args) {
        int first = hashOfAll(), differences = 0;
        for (int round = 0; round < 60; round++) differences += hashOfAll() == first ? 0 : 1;
        System.out.println(first + " " + differences);
        // expect: -1366905732 0
        System.out.println(Arrays.toString(compute(0.1, 10)));
        // expect: [0.010000000000000002, 0.0010000000000000002, 5.551115123125783E-17, 1.4901161193847656E-8, 0.009999666686665238, 0.1001674211615598, 0.9999999958776927, -2.3025850929940455, 0.1]
    }
}
