// Makes one call. The first argument names the method, and the second is "static" or "instance".
import cortado.VM;

public class Calls {
    public static void main(String[] args) {
        if (args[1].equals("static")) {
            call(args[0]);
        } else {
            Twins.call(new Twins(), args[0]);
        }
    }

    static void call(String method) {
        switch (method) {
            case "draw" -> draw(1, 2L, "three", 4.0, new int[5]);
            case "fill" -> fill(1.0, new Object(), 3f, 4L, '5');
            case "join" -> join("one", "two", 3L, true, 5.0);
            case "move" -> move(1L, 2L, 3, new long[4], (byte) 5);
            case "pack" -> pack((short) 1, new double[2], 3.0, 4L, 5);
            case "read" -> read(new byte[1], 2, 3L, 4f, "five");
            case "scan" -> scan(1f, 2.0, 3.0, 4, "five");
            case "send" -> send(true, new char[2], 3, "four", 5L);
            default -> throw new IllegalArgumentException(method);
        }
    }

    static void draw(int a, long b, String c, double d, int[] e) {
        int sum = a + 1;
        inspect();
    }

    static void fill(double a, Object b, float c, long d, char e) {
        Object same = b;
        inspect();
    }

    static void join(String a, String b, long c, boolean d, double e) {
        long twice = 2 * c;
        inspect();
    }

    static void move(long a, long b, int c, long[] d, byte e) {
        double half = c / 2.0;
        inspect();
    }

    static void pack(short a, double[] b, double c, Long d, int e) {
        int length = b.length;
        inspect();
    }

    static void read(byte[] a, int b, long c, float d, String e) {
        String copy = e;
        inspect();
    }

    static void scan(float a, double b, double c, Integer d, Object e) {
        float less = a - 1;
        inspect();
    }

    static void send(boolean a, char[] b, int c, String d, long e) {
        long next = e + 1;
        inspect();
    }

    /** The questions are about the frame that calls this. */
    static void inspect() {
        VM.postFrames();
    }
}
