// A recursion that never returns and has no loop, but only throws and catches, still stops for a safepoint.
// compiled: ThrowsWithoutPolls::branch
public class ThrowsWithoutPolls {
    static final RuntimeException LEAF = new RuntimeException();
    static volatile int leaves;

    static void branch(int depth) {
        if (depth == 0) {
            leaves++;
            throw LEAF;
        }
        try {
            branch(depth - 1);
        } catch (RuntimeException e) {
            branch(depth - 1);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread thread = new Thread(() -> branch(60));
        thread.setDaemon(true);
        thread.start();
        for (int reached : new int[] {1, 20_000}) {
            while (leaves < reached) Thread.sleep(1);
            System.gc();
        }
        System.out.println("collected"); // expect: collected
    }
}
