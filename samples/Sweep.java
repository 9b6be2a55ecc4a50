// A program that keeps moving on: it makes one method after another hot, and then drops it. In a
// small code cache the sweeper has to free the old code for the new to be compiled.
//
//   cortado -Xbatch -XX:ReservedCodeCacheSize=64k -XX:+PrintMethodFlushingStatistics Sweep.java
//
// Add -XX:+PrintMethodFlushing to follow each nmethod, or -XX:CodeCacheFlushPolicy=all or =none and
// compare the recompiles. The argument is the number of methods.
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;

public class Sweep {
    static final int CALLS_PER_TASK = 3000;

    public static class Task implements IntUnaryOperator {
        @Override
        public int applyAsInt(int seed) {
            int[] digits = new int[10];
            for (int rest = seed & 0xfff; rest > 0; rest /= 10) {
                digits[rest % 10]++;
            }
            return seed * 31 + digits[1] + digits[2] * 3 + digits[7] * 5 + 1;
        }
    }

    /** Defines the class Task once more. To the VM, the copy's method is a new one. */
    static IntUnaryOperator newTask(byte[] classFile) throws ReflectiveOperationException {
        Class<?> copy = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
        return (IntUnaryOperator) copy.getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        int tasks = args.length > 0 ? Integer.parseInt(args[0]) : 600;
        byte[] classFile;
        try (InputStream in = Sweep.class.getResourceAsStream("Sweep$Task.class")) {
            classFile = in.readAllBytes();
        }

        // Its code soon is the oldest in the cache, yet it stays in use. Watch it be reconnected.
        IntUnaryOperator favorite = newTask(classFile);
        int result = 1;
        for (int i = 0; i < tasks; i++) {
            IntUnaryOperator task = newTask(classFile);
            for (int call = 0; call < CALLS_PER_TASK; call++) {
                result = favorite.applyAsInt(task.applyAsInt(result));
            }
        }
        System.out.println(result); // expect: 392598590
    }
}
