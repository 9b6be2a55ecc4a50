// Allocates one array for each argument. An argument is the whole object's size in bytes.
import cortado.VM;

public class Bump {
    static final int ARRAY_HEADER = 12;

    static byte[] newest;

    public static void main(String[] args) {
        int[] sizes = new int[args.length];
        for (int i = 0; i < args.length; i++) {
            sizes[i] = Integer.parseInt(args[i]);
        }

        VM.markStart(); // Eden is now empty, and this thread has no TLAB.
        for (int number = 1; number <= sizes.length; number++) {
            allocate(number, sizes[number - 1]);
        }
        finish();
    }

    static void allocate(int number, int size) {
        newest = new byte[size - ARRAY_HEADER];
    }

    static void finish() {
        VM.collect();
    }
}
