// Math keeps its promises on the inputs that are hardest to get right, interpreted and compiled.
// compiled: MathHardCases::apply
// flags gc-stress: -XX:GCALotInterval=20000
import java.math.*;

public class MathHardCases {
    static final MathContext DIGITS = new MathContext(400);
    static final int SIN = 0, COS = 1, TAN = 2, EXP = 3, LOG = 4, LOG10 = 5, POW = 6;

    static double apply(int function, double x, double y) {
        return switch (function) {
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case EXP -> Math.exp(x);
            case LOG -> Math.log(x);
            case LOG10 -> Math.log10(x);
            default -> Math.pow(x, y);
        };
    }

    static BigDecimal arctanOfInverse(int n) {
        BigDecimal sum = BigDecimal.ZERO, power = BigDecimal.ONE.divide(BigDecimal.valueOf(n), DIGITS);
        for (int k = 1; k < 580; k += 2) {
            sum = sum.add(power.divide(BigDecimal.valueOf(k), DIGITS), DIGITS);
            power = power.divide(BigDecimal.valueOf(-n * n), DIGITS);
        }
        return sum;
    }

    static final BigDecimal HALF_PI = arctanOfInverse(5).multiply(BigDecimal.valueOf(8))
            .subtract(arctanOfInverse(239).multiply(BigDecimal.valueOf(2)));

    // The continued fraction of 2^scale / (pi/2) gives the double with that scale that is nearest to a multiple.
    static double nearestToAMultiple(int scale) {
        BigInteger below = BigInteger.ONE.shiftLeft(160);
        BigInteger above = new BigDecimal(below.shiftLeft(scale)).divide(HALF_PI, DIGITS).toBigInteger().mod(below);
        for (long before = 0, best = 1; ; ) {
            BigInteger[] step = below.divideAndRemainder(above);
            if (step[0].doubleValue() * best + before >= 0x1p53) return Math.scalb((double) best, scale);
            long next = step[0].longValue() * best + before;
            before = best;
            best = next;
            below = above;
            above = step[1];
        }
    }

    static int misses(double result, BigDecimal exact) {
        BigDecimal error = new BigDecimal(result).subtract(exact).abs();
        return error.compareTo(new BigDecimal(Math.ulp(exact.doubleValue()))) < 0 ? 0 : 1;
    }

    // What is left over from the multiple is so small that it is its own sine and tangent.
    static int missesNearMultiples() {
        int misses = 0;
        for (int scale = -49; scale <= 970; scale += scale < 0 ? 1 : 11) {
            double angle = nearestToAMultiple(scale);
            BigDecimal multiple = new BigDecimal(angle).divide(HALF_PI, 0, RoundingMode.HALF_EVEN);
            BigDecimal rest = new BigDecimal(angle).subtract(multiple.multiply(HALF_PI)).round(MathContext.DECIMAL128);
            int quarter = multiple.toBigInteger().intValue() & 3;
            boolean isOdd = quarter % 2 == 1;
            misses += misses(apply(isOdd ? COS : SIN, angle, 0), quarter == 1 || quarter == 2 ? rest.negate() : rest);
            misses += misses(-apply(TAN, -angle, 0),
                    isOdd ? BigDecimal.ONE.divide(rest, MathContext.DECIMAL128).negate() : rest);
        }
        return misses;
    }

    // Among them are those that lie halfway between two doubles, as 10^23 does.
    static int wronglyRoundedPowers() {
        int wrong = 0;
        for (int base = -60; base <= 60; base++) {
            for (int n = 1; n <= 40; n++) {
                BigInteger exact = BigInteger.valueOf(base).pow(n);
                if (exact.bitLength() - exact.getLowestSetBit() > 54) break;
                if (apply(POW, base, n) != exact.doubleValue()) wrong++;
            }
        }
        for (int i = 0; i < 20_000; i++) wrong += apply(POW, i, 0.5) == Math.sqrt(i) ? 0 : 1;
        for (int n = 0; n <= 22; n++) wrong += apply(LOG10, Double.parseDouble("1e" + n), 0) == n ? 0 : 1;
        return wrong;
    }

    // Where a function is flat, its result changes only now and then. A step the wrong way would be beside such a change.
    static int wrongWaySteps(int function, double from, double to, int direction) {
        int wrong = 0;
        for (int i = 0; i < 200; i++) {
            double start = from + (to - from) * i / 200, first = apply(function, start, 0.001);
            long bits = Double.doubleToLongBits(start);
            for (long jump = 1L << 40; jump > 0; jump /= 2) {
                if (apply(function, Double.longBitsToDouble(bits + jump), 0.001) == first) bits += jump;
            }
            for (long near = bits - 4; near < bits + 4; near++) {
                double step = apply(function, Double.longBitsToDouble(near + 1), 0.001)
                        - apply(function, Double.longBitsToDouble(near), 0.001);
                if (step * direction < 0) wrong++;
            }
        }
        return wrong;
    }

    public static void main(String[] args) {
        System.out.println(missesNearMultiples() + " " + wronglyRoundedPowers()); // expect: 0 0
        System.out.println(wrongWaySteps(SIN, 1.5, 1.57, 1) + wrongWaySteps(COS, 1e-4, 0.2, -1)
                + wrongWaySteps(SIN, Math.PI - 0x1p-19, Math.PI + 0x1p-19, -1) + wrongWaySteps(TAN, 0.1, 1.57, 1)
                + wrongWaySteps(EXP, 1e-9, 0.1, 1) + wrongWaySteps(LOG, 2, 1e9, 1) + wrongWaySteps(LOG10, 2, 1e9, 1)
                + wrongWaySteps(POW, 0.5, 1e9, 1)); // expect: 0

        // By now `apply` is compiled.
        System.out.println(missesNearMultiples() + " " + wronglyRoundedPowers()); // expect: 0 0
        double negativeInfinity = Double.NEGATIVE_INFINITY, signalling = Double.longBitsToDouble(0x7ff0000000000001L);
        System.out.println(apply(POW, -0.0, 0.5) + " " + apply(POW, negativeInfinity, 0.5) + " "
                + apply(POW, signalling, 0) + " " + apply(POW, 0x3p1000, 3) + " " + apply(POW, -0x3p-1000, 3));
        // expect: 0.0 Infinity 1.0 Infinity -0.0
    }
}
