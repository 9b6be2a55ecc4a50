// Inlined methods return constants on some paths, and their callers branch on them and use them again.
// compiled: ThreadedJumps::judge
public class ThreadedJumps {
    record Pair(int low, int high) {}

    static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : a > b + 5 ? a - b : 1; }
    static int compareBoth(int a, int b) { return a % 3 == 0 ? compare(b, a) : compare(a, b); }
    static Pair pairOrNull(int a, int b) { return a > b ? null : new Pair(a, b); }
    static int half(int sign, int x) { return sign < 0 ? -x : x / 2; }

    static long judge(int a, int b) {
        long score = a;
        int order = compareBoth(a, b);
        if (order == 0) score += 100;
        else if (order < 0) score += 7 * order;
        else score ^= order;
        Pair pair = pairOrNull(a, b);
        if (pair != null) score = score * 3 + pair.high() - pair.low();
        // Here the branch is in a callee, while the caller still needs the merged value.
        int sign = a > 4 ? 1 : -1;
        score += half(sign, b) * sign;
        while (compare(a, b) < 0) a += 3;
        return score * 5 + a + order + (pair == null ? 0 : pair.low());
    }

    public static void main(String[] args) {
        long digest = 0;
        for (int i = 0; i < 60_000; i++) digest = digest * 31 + judge(i % 13, i % 17);
        System.out.println(digest); // expect: -7496694283911508393
    }
}
