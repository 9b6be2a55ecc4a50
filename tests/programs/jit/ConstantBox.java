// The compiler bets that Integer.valueOf uses its cache, also for a constant that lies far outside it.
// The load from the cache must then not be moved out of the loop, away from that bet.
// flags: -Xbatch -XX:CompileThreshold=300
public class ConstantBox {
    static Object last;

    // The inner branch runs too seldom for a bet of its own.
    static void box(boolean isWanted) {
        for (int i = 0; i < 100; i++) {
            if (i == 50 && isWanted) last = 2_000_000_000;
        }
    }

    public static void main(String[] args) {
        box(true);
        for (int i = 0; i < 1000; i++) last = i % 100;
        for (int i = 0; i < 1000; i++) box(false);
        box(true);
        System.out.println(last); // expect: 2000000000
    }
}
