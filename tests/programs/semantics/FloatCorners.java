// NaN comparisons, signed zero, saturating conversions, frem and drem.
// jdk: 17 (later libraries print some numbers with other digits)
public class FloatCorners {
    public static void main(String[] args) {
        double[] ds = {Double.NaN, Double.NEGATIVE_INFINITY, -2.5, -0.0, 0.0, Double.MIN_VALUE, 0.1, 3e9, 1e19, Double.MAX_VALUE};
        for (double a : ds) {
            float f = (float) a;
            System.out.println(a + " " + f + ": " + (int) a + " " + (long) a + " " + (int) f + " " + (long) f + " " + (byte) a + " " + (int) (char) f
                + " " + -a + " " + Math.round(a) + " " + Math.rint(a) + " " + Math.ceil(a) + " " + Math.sqrt(a) + " " + Long.toHexString(Double.doubleToLongBits(a)));
            // expect: NaN NaN: 0 0 0 0 0 0 NaN 0 NaN NaN NaN 7ff8000000000000
            for (double b : ds) {
                float g = (float) b;
                int cmp = (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a > b ? 8 : 0) | (a >= b ? 16 : 0) | (f < g ? 32 : 0) | (f > g ? 64 : 0) | (f != g ? 128 : 0);
                System.out.println("  " + cmp + " " + (a + b) + " " + a * b + " " + a / b + " " + a % b + " " + f % g + " " + (f - g) + " " + Math.min(a, b) + " " + Math.max(f, g));
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect: -Infinity -Infinity: -2147483648 -9223372036854775808 -2147483648 -9223372036854775808 0 0 Infinity -9223372036854775808 -Infinity -Infinity NaN fff0000000000000
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   22 -Infinity Infinity NaN NaN NaN NaN -Infinity -Infinity
                // expect:   163 -Infinity Infinity Infinity NaN NaN -Infinity -Infinity -2.5
                // expect:   163 -Infinity NaN Infinity NaN NaN -Infinity -Infinity -0.0
                // expect:   163 -Infinity NaN -Infinity NaN NaN -Infinity -Infinity 0.0
                // expect:   163 -Infinity -Infinity -Infinity NaN NaN -Infinity -Infinity 0.0
                // expect:   163 -Infinity -Infinity -Infinity NaN NaN -Infinity -Infinity 0.1
                // expect:   163 -Infinity -Infinity -Infinity NaN NaN -Infinity -Infinity 3.0E9
                // expect:   163 -Infinity -Infinity -Infinity NaN NaN -Infinity -Infinity 1.0E19
                // expect:   163 -Infinity -Infinity -Infinity NaN NaN -Infinity -Infinity Infinity
                // expect: -2.5 -2.5: -2 -2 -2 -2 -2 65534 2.5 -2 -2.0 -2.0 NaN c004000000000000
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity Infinity 0.0 -2.5 -2.5 Infinity -Infinity -2.5
                // expect:   22 -5.0 6.25 1.0 -0.0 -0.0 0.0 -2.5 -2.5
                // expect:   163 -2.5 0.0 Infinity NaN NaN -2.5 -2.5 -0.0
                // expect:   163 -2.5 -0.0 -Infinity NaN NaN -2.5 -2.5 0.0
                // expect:   163 -2.5 -1.0E-323 -Infinity -0.0 NaN -2.5 -2.5 0.0
                // expect:   163 -2.4 -0.25 -25.0 -0.09999999999999987 -0.099999964 -2.6 -2.5 0.1
                // expect:   163 2.9999999975E9 -7.5E9 -8.333333333333334E-10 -2.5 -2.5 -3.0E9 -2.5 3.0E9
                // expect:   163 1.0E19 -2.5E19 -2.5E-19 -2.5 -2.5 -1.0E19 -2.5 1.0E19
                // expect:   163 1.7976931348623157E308 -Infinity -1.390671161567001E-308 -2.5 -2.5 -Infinity -2.5 Infinity
                // expect: -0.0 -0.0: 0 0 0 0 0 0 0.0 0 -0.0 -0.0 -0.0 8000000000000000
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity NaN 0.0 -0.0 -0.0 Infinity -Infinity -0.0
                // expect:   216 -2.5 0.0 0.0 -0.0 -0.0 2.5 -2.5 -0.0
                // expect:   22 -0.0 0.0 NaN NaN NaN 0.0 -0.0 -0.0
                // expect:   22 0.0 -0.0 NaN NaN NaN -0.0 -0.0 0.0
                // expect:   3 4.9E-324 -0.0 -0.0 -0.0 NaN -0.0 -0.0 0.0
                // expect:   163 0.1 -0.0 -0.0 -0.0 -0.0 -0.1 -0.0 0.1
                // expect:   163 3.0E9 -0.0 -0.0 -0.0 -0.0 -3.0E9 -0.0 3.0E9
                // expect:   163 1.0E19 -0.0 -0.0 -0.0 -0.0 -1.0E19 -0.0 1.0E19
                // expect:   163 1.7976931348623157E308 -0.0 -0.0 -0.0 -0.0 -Infinity -0.0 Infinity
                // expect: 0.0 0.0: 0 0 0 0 0 0 -0.0 0 0.0 0.0 0.0 0
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity NaN -0.0 0.0 0.0 Infinity -Infinity 0.0
                // expect:   216 -2.5 -0.0 -0.0 0.0 0.0 2.5 -2.5 0.0
                // expect:   22 0.0 -0.0 NaN NaN NaN 0.0 -0.0 0.0
                // expect:   22 0.0 0.0 NaN NaN NaN 0.0 0.0 0.0
                // expect:   3 4.9E-324 0.0 0.0 0.0 NaN 0.0 0.0 0.0
                // expect:   163 0.1 0.0 0.0 0.0 0.0 -0.1 0.0 0.1
                // expect:   163 3.0E9 0.0 0.0 0.0 0.0 -3.0E9 0.0 3.0E9
                // expect:   163 1.0E19 0.0 0.0 0.0 0.0 -1.0E19 0.0 1.0E19
                // expect:   163 1.7976931348623157E308 0.0 0.0 0.0 0.0 -Infinity 0.0 Infinity
                // expect: 4.9E-324 0.0: 0 0 0 0 0 0 -4.9E-324 0 0.0 1.0 2.2227587494850775E-162 1
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity -Infinity -0.0 4.9E-324 0.0 Infinity -Infinity 0.0
                // expect:   216 -2.5 -1.0E-323 -0.0 4.9E-324 0.0 2.5 -2.5 0.0
                // expect:   24 4.9E-324 -0.0 -Infinity NaN NaN 0.0 -0.0 0.0
                // expect:   24 4.9E-324 0.0 Infinity NaN NaN 0.0 0.0 0.0
                // expect:   22 1.0E-323 0.0 1.0 0.0 NaN 0.0 4.9E-324 0.0
                // expect:   163 0.1 0.0 4.9E-323 4.9E-324 0.0 -0.1 4.9E-324 0.1
                // expect:   163 3.0E9 1.4821969375E-314 0.0 4.9E-324 0.0 -3.0E9 4.9E-324 3.0E9
                // expect:   163 1.0E19 4.940656458412465E-305 0.0 4.9E-324 0.0 -1.0E19 4.9E-324 1.0E19
                // expect:   163 1.7976931348623157E308 8.881784197001251E-16 0.0 4.9E-324 0.0 -Infinity 4.9E-324 Infinity
                // expect: 0.1 0.1: 0 0 0 0 0 0 -0.1 0 0.0 1.0 0.31622776601683794 3fb999999999999a
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity -Infinity -0.0 0.1 0.1 Infinity -Infinity 0.1
                // expect:   216 -2.4 -0.25 -0.04 0.1 0.1 2.6 -2.5 0.1
                // expect:   216 0.1 -0.0 -Infinity NaN NaN 0.1 -0.0 0.1
                // expect:   216 0.1 0.0 Infinity NaN NaN 0.1 0.0 0.1
                // expect:   216 0.1 0.0 Infinity 0.0 NaN 0.1 4.9E-324 0.1
                // expect:   22 0.2 0.010000000000000002 1.0 0.0 0.0 0.0 0.1 0.1
                // expect:   163 3.0000000001E9 3.0E8 3.3333333333333335E-11 0.1 0.1 -3.0E9 0.1 3.0E9
                // expect:   163 1.0E19 1.0E18 1.0000000000000001E-20 0.1 0.1 -1.0E19 0.1 1.0E19
                // expect:   163 1.7976931348623157E308 1.7976931348623158E307 5.562684646268E-310 0.1 0.1 -Infinity 0.1 Infinity
                // expect: 3.0E9 3.0E9: 2147483647 3000000000 2147483647 3000000000 -1 65535 -3.0E9 3000000000 3.0E9 3.0E9 54772.25575051661 41e65a0bc0000000
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity -Infinity -0.0 3.0E9 3.0E9 Infinity -Infinity 3.0E9
                // expect:   216 2.9999999975E9 -7.5E9 -1.2E9 0.0 0.0 3.0E9 -2.5 3.0E9
                // expect:   216 3.0E9 -0.0 -Infinity NaN NaN 3.0E9 -0.0 3.0E9
                // expect:   216 3.0E9 0.0 Infinity NaN NaN 3.0E9 0.0 3.0E9
                // expect:   216 3.0E9 1.4821969375E-314 Infinity 0.0 NaN 3.0E9 4.9E-324 3.0E9
                // expect:   216 3.0000000001E9 3.0E8 3.0E10 0.09999983346654631 0.096517086 3.0E9 0.1 3.0E9
                // expect:   22 6.0E9 9.0E18 1.0 0.0 0.0 0.0 3.0E9 3.0E9
                // expect:   163 1.0000000003E19 3.0E28 3.0E-10 3.0E9 3.0E9 -1.0E19 3.0E9 1.0E19
                // expect:   163 1.7976931348623157E308 Infinity 1.6688053938804013E-299 3.0E9 3.0E9 -Infinity 3.0E9 Infinity
                // expect: 1.0E19 1.0E19: 2147483647 9223372036854775807 2147483647 9223372036854775807 -1 65535 -1.0E19 9223372036854775807 1.0E19 1.0E19 3.1622776601683793E9 43e158e460913d00
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity -Infinity -0.0 1.0E19 1.0E19 Infinity -Infinity 1.0E19
                // expect:   216 1.0E19 -2.5E19 -4.0E18 0.0 2.0 1.0E19 -2.5 1.0E19
                // expect:   216 1.0E19 -0.0 -Infinity NaN NaN 1.0E19 -0.0 1.0E19
                // expect:   216 1.0E19 0.0 Infinity NaN NaN 1.0E19 0.0 1.0E19
                // expect:   216 1.0E19 4.940656458412465E-305 Infinity 0.0 NaN 1.0E19 4.9E-324 1.0E19
                // expect:   216 1.0E19 1.0E18 1.0E20 0.08848768742176061 0.046011835 1.0E19 0.1 1.0E19
                // expect:   216 1.0000000003E19 3.0E28 3.3333333333333335E9 1.0E9 2.50644787E9 1.0E19 3.0E9 1.0E19
                // expect:   22 2.0E19 1.0E38 1.0 0.0 0.0 0.0 1.0E19 1.0E19
                // expect:   163 1.7976931348623157E308 Infinity 5.562684646268005E-290 1.0E19 1.0E19 -Infinity 1.0E19 Infinity
                // expect: 1.7976931348623157E308 Infinity: 2147483647 9223372036854775807 2147483647 9223372036854775807 -1 65535 -1.7976931348623157E308 9223372036854775807 1.7976931348623157E308 1.7976931348623157E308 1.3407807929942596E154 7fefffffffffffff
                // expect:   128 NaN NaN NaN NaN NaN NaN NaN NaN
                // expect:   216 -Infinity -Infinity -0.0 1.7976931348623157E308 NaN Infinity -Infinity Infinity
                // expect:   216 1.7976931348623157E308 -Infinity -7.190772539449263E307 0.5 NaN Infinity -2.5 Infinity
                // expect:   216 1.7976931348623157E308 -0.0 -Infinity NaN NaN Infinity -0.0 Infinity
                // expect:   216 1.7976931348623157E308 0.0 Infinity NaN NaN Infinity 0.0 Infinity
                // expect:   216 1.7976931348623157E308 8.881784197001251E-16 Infinity 0.0 NaN Infinity 4.9E-324 Infinity
                // expect:   216 1.7976931348623157E308 1.7976931348623158E307 Infinity 0.050000000000000044 NaN Infinity 0.1 Infinity
                // expect:   216 1.7976931348623157E308 Infinity 5.992310449541053E298 2.124858368E9 NaN Infinity 3.0E9 Infinity
                // expect:   216 1.7976931348623157E308 Infinity 1.7976931348623156E289 4.0402618412485837E17 NaN Infinity 1.0E19 Infinity
                // expect:   22 Infinity Infinity 1.0 0.0 NaN NaN 1.7976931348623157E308 Infinity
            }
        }
    }
}
