// Compiled arraycopy of each length around the stub's limits, within one array in both directions and between two.
// compiled: ShortCopies::copy
// flags: -XX:CompileThreshold=100
// flags comp: -XX:MaxVectorSize=32
import java.util.Arrays;

public class ShortCopies {
    // The load after the copy must not be replaced by the one before it.
    static int copy(byte[] from, int start, byte[] to, int target, int length) {
        int before = to[target];
        System.arraycopy(from, start, to, target, length);
        return to[target] - before;
    }

    static void copy(char[] from, int start, char[] to, int target, int length) {
        System.arraycopy(from, start, to, target, length);
    }

    public static void main(String[] args) {
        byte[] bytes = new byte[900];
        char[] chars = new char[900];
        for (int i = 0; i < bytes.length; i++) chars[i] = (char) (bytes[i] = (byte) (i * 7 + i / 256));
        int wrong = 0;
        for (int step = 0; step < 600; step++) {
            int length = step % 300;
            for (int distance : new int[] {-length, 1 - length, -1, 0, 1, length - 1, length}) {
                int target = 300 + distance;
                byte[] expected = bytes.clone(), found = bytes.clone();
                char[] expectedChars = chars.clone(), foundChars = chars.clone();
                for (int i = 0; i < length; i++) expectedChars[target + i] = (char) (expected[target + i] = bytes[300 + i]);
                int change = copy(step < 300 ? bytes : found, 300, found, target, length);
                copy(step < 300 ? chars : foundChars, 300, foundChars, target, length);
                if (change != expected[target] - bytes[target] || !Arrays.equals(found, expected)
                        || !Arrays.equals(foundChars, expectedChars)) wrong++;
            }
        }
        System.out.println(wrong); // expect: 0
    }
}
