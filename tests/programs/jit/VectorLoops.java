// -XX:+PrintVectorization gives each loop its lanes or the reason, and every width computes what the interpreter does.
// skip java: the flags and their output are cortado's
import java.util.*;

public class VectorLoops {
    static class Work {
        static void blend(byte[] a, byte[] b) {
            for (int i = 0; i < a.length; i++) a[i] = (byte) (a[i] + (b[i] >> 1));
        }

        static void average(byte[] a, byte[] b) {
            for (int i = 0; i < a.length; i++) a[i] = (byte) ((a[i] & 255) + (b[i] & 255) >> 1);
        }

        static long dot(int[] a, int[] b) {
            long sum = 0;
            for (int i = 0; i < a.length; i++) sum += (long) a[i] * b[i];
            return sum;
        }

        static int spread(int[] a) {
            int least = Integer.MAX_VALUE, most = Integer.MIN_VALUE;
            for (int x : a) {
                least = Math.min(least, x);
                if (x > most) most = x;
            }
            return most - least;
        }

        static void smooth(float[] from, float[] to) {
            for (int i = 1; i < to.length - 1; i++) to[i] = Math.max(from[i - 1], from[i + 1]) * 0.5f + i;
        }

        static void move(int[] a, int distance) {
            for (int i = a.length - 1; i >= distance; i--) a[i] = a[i - distance] + 1;
        }

        static void prefixSums(int[] a) {
            for (int i = 1; i < a.length; i++) a[i] += a[i - 1];
        }

        static float total(float[] a) {
            float sum = 0;
            for (float x : a) sum += x;
            return sum;
        }

        static void everyOther(int[] a) {
            for (int i = 0; i < a.length / 2; i++) a[2 * i + 1]++;
        }

        static int count(int from, int to) {
            int steps = 7;
            for (int i = from; i < to; i += 2) steps += 3;
            return steps;
        }

        static int hash(byte[] a) {
            int hash = 7;
            for (int i = 0; i != a.length; i++) hash = 31 * hash + a[i];
            return hash;
        }

        static void swapPairs(byte[] a, byte[] b) {
            for (int i = 0; i < a.length - 1; i += 2) {
                a[i] = b[i + 1];
                a[i + 1] = b[i];
            }
        }

        static int words(java.nio.ByteBuffer buffer, int count) {
            int sum = 0;
            for (int i = 0; i < count; i++) sum += buffer.getInt(4 * i);
            return sum;
        }

        public static void main(String[] args) {
            Random random = new Random(1);
            long hash = 0;
            for (int call = 0; call < 150; call++) {
                // The last call takes several strips at any width.
                int length = call == 149 ? 140_001 : 150 - call;
                byte[] a = new byte[length], b = new byte[length];
                random.nextBytes(a);
                random.nextBytes(b);
                int[] ints = random.ints(length).toArray();
                float[] floats = new float[length], smoothed = new float[length];
                for (int i = 0; i < length; i++) floats[i] = a[i] == 0 ? Float.NaN : a[i] % 3 * 0f + a[i] / 64;
                blend(a, b);
                average(b, a);
                smooth(floats, smoothed);
                smooth(floats, floats);
                move(ints, call % 40);
                prefixSums(ints);
                everyOther(ints);
                swapPairs(a, b);
                hash = 31 * hash + Arrays.deepHashCode(new Object[] {a, b, ints, floats, smoothed}) + dot(ints, ints)
                        + spread(ints) + Float.floatToIntBits(total(smoothed)) + count(call % 5, length)
                        + hash(a) + words(java.nio.ByteBuffer.wrap(b), length / 4);
            }
            System.out.println("hash " + hash);
        }
    }

    static List<String> run(String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow(),
                "-XX:+PrintVectorization", "-XX:CompileThreshold=20", "-XX:CompileCommand=exclude,*::main"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "VectorLoops$Work"));
        return new String(new ProcessBuilder(command).start().getInputStream().readAllBytes()).lines().toList();
    }

    static String last(List<String> lines, String start) {
        return lines.stream().filter(line -> line.startsWith(start)).reduce((a, b) -> b).orElseThrow();
    }

    static void report(List<String> lines, String method) {
        System.out.println(last(lines, "Loop in VectorLoops$Work." + method).replaceFirst(".*? at ", ""));
    }

    public static void main(String[] args) throws Exception {
        List<String> sse = run("-XX:MaxVectorSize=16");
        report(sse, "blend"); // expect: line 8: vectorized, 16 lanes in 16 bytes (SSE)
        report(sse, "average"); // expect: line 12: vectorized, 8 lanes in 16 bytes (SSE)
        report(sse, "dot"); // expect: line 17: vectorized, 2 lanes in 16 bytes (SSE)
        report(sse, "spread"); // expect: line 23: vectorized, 4 lanes in 16 bytes (SSE)
        report(sse, "smooth"); // expect: line 31: vectorized, 4 lanes in 16 bytes (SSE)
        report(sse, "move"); // expect: line 35: vectorized, 4 lanes in 16 bytes (SSE)
        report(sse, "prefixSums"); // expect: line 39: not vectorized: a round uses an element that a nearby round stores
        report(sse, "total"); // expect: line 44: not vectorized: it carries a floating-point value, whose rounding depends on the order
        report(sse, "everyOther"); // expect: line 49: not vectorized: it does not store each of the 2 elements that a round passes
        report(sse, "count"); // expect: line 54: not vectorized: it is empty, and was skipped
        report(sse, "hash"); // expect: line 60: vectorized, 4 lanes in 16 bytes (SSE)
        report(sse, "swapPairs"); // expect: line 65: vectorized, 8 lanes in 16 bytes (SSE)
        // The checks inside the buffer become bets only once they have a profile.
        report(run("-XX:MaxVectorSize=16", "-XX:CompileThreshold=1000"), "words"); // expect: line 73: vectorized, 4 lanes in 16 bytes (SSE)

        List<String> seeded = run("-XX:Seed=1");
        report(seeded, "blend"); // expect: line 8: not vectorized: -XX:-UseSuperWord is set, as it is by a seed
        List<String> asked = run("-XX:Seed=1", "-XX:+UseSuperWord", "-XX:-CompiledStopPoints");
        report(asked, "blend"); // expect: line 8: vectorized, 16 lanes in 16 bytes (SSE)

        Set<String> hashes = new HashSet<>();
        for (List<String> lines : List.of(run("-Xint"), sse, seeded, asked, run())) {
            hashes.add(last(lines, "hash"));
        }
        System.out.println(hashes.size()); // expect: 1
    }
}
