// A loop inside an expression is compiled with the expression's operands still on the stack, and later loses a bet.
// compiled: OsrWithStack::build
public class OsrWithStack {
    record Parts(String text, long wide, float small, double real, int[] array, double sum) {}

    static Parts build(int rounds) {
        return new Parts("n=" + rounds, 1L << 40 | rounds, rounds / 8f, rounds / 3.0, new int[] {rounds}, switch (rounds) {
            default -> {
                double sum = 0;
                for (int i = 0; i < rounds; i++) {
                    sum += Math.pow(i & 7, 2);
                    if (i == rounds - 10) System.gc();
                }
                yield sum;
            }
        });
    }

    public static void main(String[] args) {
        Parts parts = build(50000);
        System.out.println(parts.text + " " + parts.wide + " " + parts.small + " " + parts.real + " " + parts.array[0]);
        // expect: n=50000 1099511677776 6250.0 16666.666666666668 50000
        System.out.println(parts.sum);
        // expect: 875000.0
    }
}
