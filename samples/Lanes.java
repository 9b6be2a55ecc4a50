// Two loops that the compiler can vectorize, and two that it cannot. Run with -XX:+PrintVectorization.
public class Lanes {
    static void brighten(byte[] pixels) {
        for (int i = 0; i < pixels.length; i++) pixels[i] = (byte) Math.min((pixels[i] & 255) + 10, 255);
    }

    static int sum(int[] values) {
        int sum = 0;
        for (int value : values) sum += value;
        return sum;
    }

    static float sum(float[] values) {
        float sum = 0;
        for (float value : values) sum += value;
        return sum;
    }

    static void runningTotals(int[] values) {
        for (int i = 1; i < values.length; i++) values[i] += values[i - 1];
    }

    public static void main(String[] args) {
        byte[] pixels = new byte[100];
        int[] counts = new int[100];
        float[] weights = new float[100];
        long total = 0;
        for (int round = 0; round < 2000; round++) {
            brighten(pixels);
            total += sum(counts) + (long) sum(weights);
            counts[0] = round == 1999 ? 1 : 0;
            runningTotals(counts);
        }
        System.out.println((pixels[0] & 255) + " " + total + " " + sum(counts)); // expect: 255 0 100
    }
}
