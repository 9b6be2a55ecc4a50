// A shortcut has no poll, so it must be quick even on its worst input, or else leave the work to Java.
// Either of these would hold off the collection for many minutes.
// skip java: its indexOf tries each place in turn
// skip seeded: a seeded run takes no shortcuts
// flags: --add-opens java.base/java.math=ALL-UNNAMED
import java.lang.reflect.Method;
import java.math.BigInteger;

public class ShortcutWorstCases {
    public static void main(String[] args) throws Exception {
        String part = "a".repeat(1 << 23) + "b", text = "a".repeat(1 << 24);
        System.out.println(text.indexOf(part) + " " + (text + "b").indexOf(part)); // expect: -1 8388608

        // modPow gets here with a large modulus, but only after a division that takes as long.
        Method multiply = BigInteger.class.getDeclaredMethod("multiplyToLen", int[].class, int.class, int[].class,
                int.class, int[].class);
        multiply.setAccessible(true);
        int[] factor = new int[1 << 21], product = new int[2 * factor.length];
        java.util.Arrays.fill(factor, -1);
        Thread thread = new Thread(() -> {
            try {
                multiply.invoke(null, factor, factor.length, factor, factor.length, product);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
        while (product[product.length - 1] == 0) Thread.sleep(1);
        System.gc();
        System.out.println("collected"); // expect: collected
    }
}
