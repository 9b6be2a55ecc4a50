// A vector loop finds the same maximum as the interpreter: 0.0 beats -0.0, and the first NaN beats all.
// compiled: FloatingExtremes::greatest
// skip java: C2 may answer with any of the NaNs
import java.util.Arrays;

public class FloatingExtremes {
    static double greatest(double[] numbers) {
        double most = Double.NEGATIVE_INFINITY;
        for (double number : numbers) most = Math.max(most, number);
        return most;
    }

    public static void main(String[] args) {
        double[] numbers = new double[100];
        Arrays.fill(numbers, -0.0);
        int wrong = 0;
        for (int round = 0; round < 3000; round++) {
            int first = round % 90, second = first + 1 + round % 9;
            numbers[first] = 0.0;
            if (Double.doubleToRawLongBits(greatest(numbers)) != 0) wrong++;
            numbers[first] = Double.longBitsToDouble(0x7ff8000000000001L);
            numbers[second] = Double.longBitsToDouble(0x7ff8000000000002L);
            if (Double.doubleToRawLongBits(greatest(numbers)) != 0x7ff8000000000001L) wrong++;
            numbers[first] = numbers[second] = -0.0;
        }
        System.out.println(wrong); // expect: 0
    }
}
