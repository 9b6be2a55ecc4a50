// Stresses JNI: calls that do almost nothing, calls that read an array, and calls back into Java.
// args: 2000000
public class NativeCalls {
    static native int add(int left, int right);

    static native double half(double value);

    static native int sumOfFirstEight(int[] numbers);

    native int callBack(int value);

    int triple(int value) {
        return 3 * value;
    }

    public static void main(String[] args) {
        System.loadLibrary("NativeCalls");
        int rounds = Integer.parseInt(args[0]);
        NativeCalls receiver = new NativeCalls();
        int[] numbers = {1, 2, 3, 4, 5, 6, 7, 8};
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            checksum += add(round, 1) + (long) half(round) + sumOfFirstEight(numbers) + receiver.callBack(round);
        }
        System.out.println(checksum);
    }
}
