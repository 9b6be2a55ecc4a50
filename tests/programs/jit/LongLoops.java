// A vector loop and an unrolled one go on rightly after a collection, and an empty one ends with the right values.
// skip seeded: a seed turns both off, and then the loops take too long
import java.util.Arrays;

public class LongLoops {
    static void addOne(int[] values) {
        for (int i = 0; i < values.length; i++) values[i]++;
    }

    static long sum(long[] values) {
        long sum = 0;
        for (int i = 0; i < values.length; i++) sum += Long.bitCount(values[i]);
        return sum;
    }

    static int empty(int from, int to) {
        int steps = 0;
        for (int i = from; i <= to; i += 3) steps++;
        return steps;
    }

    public static void main(String[] args) throws Exception {
        int[] counts = new int[300_001];
        long[] words = new long[30_001];
        Arrays.fill(words, 7);
        Thread collector = new Thread(() -> {
            for (int i = 0; i < 20; i++) System.gc();
        });
        int calls = 0;
        long bits = 0;
        for (; calls < 20 || collector.isAlive(); calls++) {
            if (calls == 19) collector.start();
            addOne(counts);
            bits += sum(words);
        }
        int expected = calls;
        System.out.println(Arrays.stream(counts).allMatch(count -> count == expected)); // expect: true
        System.out.println(bits / calls + " " + bits % calls); // expect: 90003 0

        for (int i = 0; i < 20_000; i++) empty(0, i % 20);
        System.out.println(empty(5, 4) + " " + empty(5, 5) + " " + empty(5, 8)); // expect: 0 1 2
        System.out.println(empty(Integer.MAX_VALUE - 3_000_000, Integer.MAX_VALUE - 3)); // expect: 1000000
    }
}
