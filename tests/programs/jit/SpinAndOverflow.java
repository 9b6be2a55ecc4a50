// A compiled spin loop sees a volatile flag and lets the collector run; compiled recursion overflows the stack.
// compiled: SpinAndOverflow::lambda$main$0 SpinAndOverflow::depth
public class SpinAndOverflow {
    static volatile boolean stop, hot;
    static int payload;

    static long depth(long n, double pad) { return n == 0 ? (long) pad : depth(n - 1, pad + 1) + 1; }

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(() -> {
            int[] mine = {7};
            for (long n = 0; !stop; n++) if (n == 2_000_000) hot = true;
            System.out.println(payload + mine[0]); // expect: 42
        });
        spinner.start();
        while (!hot) Thread.sleep(1);
        for (int i = 0; i < 3; i++) System.gc();
        payload = 35;
        stop = true;
        spinner.join();
        for (int round = 0; round < 4; round++) {
            long sum = 0;
            for (int i = 0; i < 10000; i++) sum += depth(20, i + round);
            try { sum += depth(Long.MAX_VALUE, 0); } catch (StackOverflowError e) { System.out.println(sum + " " + e.getStackTrace()[3]); }
            // expect: 50395000 SpinAndOverflow.depth(SpinAndOverflow.java:7)
            // expect: 50405000 SpinAndOverflow.depth(SpinAndOverflow.java:7)
            // expect: 50415000 SpinAndOverflow.depth(SpinAndOverflow.java:7)
            // expect: 50425000 SpinAndOverflow.depth(SpinAndOverflow.java:7)
        }
    }
}
