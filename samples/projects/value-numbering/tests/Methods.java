// The methods that Compare compiles. Each has something to share, and most have something that only looks the same.
public class Methods {
    static int arithmeticTwice(int a, int b, double x, double y, int[] array, Object thing) {
        return (a * b + 3) ^ (a * b + 3) >> 4 ^ (a * b + 3) << 2;
    }

    static double arithmeticOfDoubles(int a, int b, double x, double y, int[] array, Object thing) {
        return (x * y + a) / (x * y - a) + (a - b) * (b - a) + (a - b);
    }

    static int operandsOfConversions(int a, int b, double x, double y, int[] array, Object thing) {
        return (byte) (a * b) + 3 * (short) (a * b) + 5 * (char) (a * b) + 7 * (byte) (a * b);
    }

    static int operandsOfTypeTests(int a, int b, double x, double y, int[] array, Object thing) {
        int kinds = thing instanceof String ? a * b : 0;
        return a * b + kinds + (thing instanceof Integer ? 2 : 0) + (thing instanceof Long ? 4 : 0);
    }

    static int operandsOfChecks(int a, int b, double x, double y, int[] array, Object thing) {
        return array.length + (a * b + 1) * (a * b + 1) + array[a & 3] + array[b & 3];
    }

    static int dominatorAbove(int a, int b, double x, double y, int[] array, Object thing) {
        int sum = a * b + (a ^ b);
        for (int i = 0; i < (b & 3); i++) sum += i > 1 ? a * b + (a ^ b) : i;
        return a > b ? sum + a * b : sum - (a ^ b);
    }

    static int dominatorIsNoSibling(int a, int b, double x, double y, int[] array, Object thing) {
        if (a > b) {
            array[0] = a * b;
        } else {
            array[1] = a * b + 1;
        }
        return a * b + array[0] + array[1];
    }

    static int checksOfAnArray(int a, int b, double x, double y, int[] array, Object thing) {
        array[a & 3] += b;
        array[b & 3] ^= a;
        return array[a & 3] + array[b & 3] + a / b + a % b;
    }

    static int branchRepeated(int a, int b, double x, double y, int[] array, Object thing) {
        if (a < b) {
            array[0]++;
            if (a < b) array[1] += a;
        } else {
            array[2]++;
            if (a >= b) array[3] += b;
        }
        if (a < b) array[0] += 5;
        return array[0] + 3 * array[1] + 5 * array[2] + 7 * array[3];
    }

    static int branchOpposite(int a, int b, double x, double y, int[] array, Object thing) {
        if (a == b) return 0;
        array[0] = a;
        return a == b ? 1 : a != b ? 2 : 3;
    }

    static int nanIsNeitherLessNorMore(int a, int b, double x, double y, int[] array, Object thing) {
        if (a < b) return a < b ? 1 : 2;
        if (x < y) return 3;
        array[0]++;
        if (x >= y) return 4;
        return 5;
    }

    static int proofOfNonZero(int a, int b, double x, double y, int[] array, Object thing) {
        return b != 0 && array != null ? a / b + array.length : -1;
    }

    static int proofOfACast(int a, int b, double x, double y, int[] array, Object thing) {
        if (thing instanceof Integer) return (Integer) thing;
        return thing instanceof Long ? (int) (long) (Long) thing : 0;
    }
}
