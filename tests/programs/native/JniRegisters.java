// Integers and floating-point values reach C in separate registers: exactly as many as fit, and one more of each.
public class JniRegisters {
    static native double fillAll(float a, int b, double c, long d, float e, double f, byte g, float h, double i,
            char j, float k, double l);

    static native float oneMoreFloat(float a, float b, float c, float d, float e, float f, float g, float h, float i);

    static native long oneMoreInteger(int a, double b, int c, int d, int e, long f);

    public static void main(String[] args) {
        System.loadLibrary("JniRegisters");
        System.out.println((long) fillAll(1, 2, 3, 4, 5, 6, (byte) 7, 8, 9, (char) 1, 2, 3)); // expect: 123456789123
        System.out.println(oneMoreFloat(0, 0, 1, 2, 3, 4, 5, 6, 7)); // expect: 1234567.0
        System.out.println(oneMoreInteger(1, 2, 3, 4, 5, 6)); // expect: 123456
    }
}
