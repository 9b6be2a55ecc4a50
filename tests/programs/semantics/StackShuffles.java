// The dup and pop families, wide iinc, and switches at the ends of the int range.
public class StackShuffles {
    long l = 5; int i = 7; static double d = 1.5;

    static long noisy() { System.out.println("noisy"); return 1; }
    static int low(int k) {
        switch (k) { case Integer.MIN_VALUE: return 1; case Integer.MIN_VALUE + 1: return 2; case Integer.MIN_VALUE + 2: return 3; default: return 0; }
    }
    static int high(int k) {
        switch (k) { case Integer.MAX_VALUE - 2: return 1; case Integer.MAX_VALUE - 1: return 2; case Integer.MAX_VALUE: return 3; default: return 0; }
    }
    static int sparse(int k) {
        int r = 0;
        switch (k) { case Integer.MIN_VALUE: r += 1; case -1: r += 10; break; default: r += 100; case 1000: r += 1000; break; case Integer.MAX_VALUE: r = -1; }
        return r;
    }

    public static void main(String[] args) {
        StackShuffles o = new StackShuffles();
        long[] ls = {1, 1L << 40}; double[] ds = {.5, -.5}; int[] is = {3, 4};
        long a = ls[0] = ls[1]++ + ++ls[1];
        double b = ds[1] *= ds[0]-- + d++;
        long c = o.l++ + (o.l <<= 33) + (o.i = is[0] += o.i--);
        noisy(); // expect: noisy
        System.out.println(a + " " + b + " " + c + " " + ls[0] + " " + ls[1] + " " + ds[0] + " " + d + " " + o.l + " " + o.i + " " + is[0]);
        // expect: 2199023255554 -1.0 51539607567 2199023255554 1099511627778 -0.5 2.5 51539607552 10 10
        int k = 0;
        is[k++] = k++ + k--;
        k += 32767; k -= 129; k += -32768;
        System.out.println(k + " " + is[0]); // expect: -129 3
        for (int v : new int[] {Integer.MIN_VALUE, Integer.MIN_VALUE + 2, Integer.MIN_VALUE + 3, -1, 0, 1000, Integer.MAX_VALUE - 3, Integer.MAX_VALUE - 1, Integer.MAX_VALUE})
            System.out.println(v + " " + low(v) + " " + high(v) + " " + sparse(v));
        // expect: -2147483648 1 0 11
        // expect: -2147483646 3 0 1100
        // expect: -2147483645 0 0 1100
        // expect: -1 0 0 10
        // expect: 0 0 0 1100
        // expect: 1000 0 0 1000
        // expect: 2147483644 0 0 1100
        // expect: 2147483646 0 2 1100
        // expect: 2147483647 0 3 -1
    }
}
