// The VM itself narrows an int that is returned or stored as a boolean, byte, char or short (see Narrowing.j).
import java.util.Arrays;

public class Narrowing {
    static void show(String type, int... results) {
        System.out.println(type + " " + Arrays.toString(results));
        // expect: boolean [0, 0, 0, 0]
        // expect: byte [2, 2, 2, 2]
        // expect: char [2, 2, 2, 2]
        // expect: short [2, 2, 2, 2]
        // expect: boolean [1, 1, 1, 1]
        // expect: byte [-127, -127, -127, -127]
        // expect: char [32897, 32897, 32897, 32897]
        // expect: short [-32639, -32639, -32639, -32639]
    }

    public static void main(String[] args) {
        Unconverted holder = new Unconverted();
        for (int n : new int[] {2, 0x18081, -1}) {
            show("boolean", Unconverted.viaBooleanReturn(n), Unconverted.viaBooleanStatic(n),
                    Unconverted.viaBooleanField(holder, n), Unconverted.viaBooleanArray(new boolean[1], n));
            // expect: boolean [1, 1, 1, 1]
            show("byte", Unconverted.viaByteReturn(n), Unconverted.viaByteStatic(n),
                    Unconverted.viaByteField(holder, n), Unconverted.viaByteArray(new byte[1], n));
            // expect: byte [-1, -1, -1, -1]
            show("char", Unconverted.viaCharReturn(n), Unconverted.viaCharStatic(n),
                    Unconverted.viaCharField(holder, n), Unconverted.viaCharArray(new char[1], n));
            // expect: char [65535, 65535, 65535, 65535]
            show("short", Unconverted.viaShortReturn(n), Unconverted.viaShortStatic(n),
                    Unconverted.viaShortField(holder, n), Unconverted.viaShortArray(new short[1], n));
            // expect: short [-1, -1, -1, -1]
        }
    }
}
