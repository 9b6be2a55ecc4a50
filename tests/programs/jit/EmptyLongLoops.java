// A loop that only counts with a long is skipped, and ends with the values that running it gives.
// flags: -Xbatch -XX:CompileThreshold=50
public class EmptyLongLoops {
    static long up(long from, long limit) {
        long rounds = 0;
        for (long i = from; i < limit; i++) rounds++;
        return rounds;
    }

    static long upTo(long from, long limit) {
        long i = from;
        while (i <= limit) i += 7;
        return i;
    }

    static int down(long from, long limit) {
        int rounds = 0;
        for (long i = from; i > limit; i -= 3) rounds++;
        return rounds;
    }

    static long until(long from, long limit) {
        long twice = 0;
        for (long i = from; i != limit; i++) twice += 2;
        return twice;
    }

    public static void main(String[] args) {
        final long min = Long.MIN_VALUE, max = Long.MAX_VALUE;
        int wrong = 0;
        for (long start : new long[] {0, -20, 1L << 32, min + 100, max - 100}) {
            for (int n = -9; n < 60; n++) {
                int ahead = Math.max(n, 0);
                if (up(start, start + n) != ahead) wrong++;
                if (upTo(start, start + n) != (n < 0 ? start : start + n / 7 * 7 + 7)) wrong++;
                if (down(start, start - n) != (ahead + 2) / 3) wrong++;
                if (until(start, start + ahead) != 2 * ahead) wrong++;
            }
        }
        System.out.println(wrong); // expect: 0
        // The distance to the limit does not fit in a long, or the counter wraps around on its way.
        System.out.println(up(max, min + 50) + " " + down(min, max - 50)); // expect: 0 0
        System.out.println(upTo(max, min + 50) == max); // expect: true
        System.out.println(until(max - 4, min + 5)); // expect: 20
    }
}
