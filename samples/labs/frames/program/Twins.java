// The methods of Calls once more, but not static.
class Twins {
    static void call(Twins twins, String method) {
        switch (method) {
            case "draw" -> twins.draw(1, 2L, "three", 4.0, new int[5]);
            case "fill" -> twins.fill(1.0, new Object(), 3f, 4L, '5');
            case "join" -> twins.join("one", "two", 3L, true, 5.0);
            case "move" -> twins.move(1L, 2L, 3, new long[4], (byte) 5);
            case "pack" -> twins.pack((short) 1, new double[2], 3.0, 4L, 5);
            case "read" -> twins.read(new byte[1], 2, 3L, 4f, "five");
            case "scan" -> twins.scan(1f, 2.0, 3.0, 4, "five");
            case "send" -> twins.send(true, new char[2], 3, "four", 5L);
            default -> throw new IllegalArgumentException(method);
        }
    }

    void draw(int a, long b, String c, double d, int[] e) {
        int sum = a + 1;
        Calls.inspect();
    }

    void fill(double a, Object b, float c, long d, char e) {
        Object same = b;
        Calls.inspect();
    }

    void join(String a, String b, long c, boolean d, double e) {
        long twice = 2 * c;
        Calls.inspect();
    }

    void move(long a, long b, int c, long[] d, byte e) {
        double half = c / 2.0;
        Calls.inspect();
    }

    void pack(short a, double[] b, double c, Long d, int e) {
        int length = b.length;
        Calls.inspect();
    }

    void read(byte[] a, int b, long c, float d, String e) {
        String copy = e;
        Calls.inspect();
    }

    void scan(float a, double b, double c, Integer d, Object e) {
        float less = a - 1;
        Calls.inspect();
    }

    void send(boolean a, char[] b, int c, String d, long e) {
        long next = e + 1;
        Calls.inspect();
    }
}
