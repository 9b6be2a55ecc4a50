// A program with phases. Each phase brings a new method, which returns once, some phases later, and is then
// never called again. A core of old methods is wanted all the time, a few of them in each phase.
//
// Arguments: phases, methods in the core, those of them that a phase calls, and phases until a method returns.
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Random;
import java.util.function.IntUnaryOperator;

public class Phases {
    public static class Task implements IntUnaryOperator {
        @Override
        public int applyAsInt(int seed) {
            return (seed * 31 + 7) ^ (seed >>> 3) ^ (seed % 11) * (seed / 13);
        }
    }

    static byte[] classFile;
    static int result = 1;

    /** Defines the class Task once more. To the VM, the copy's method is a new one. */
    static IntUnaryOperator newTask() throws ReflectiveOperationException {
        Class<?> copy = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
        return (IntUnaryOperator) copy.getConstructor().newInstance();
    }

    static void call(IntUnaryOperator task, int times) {
        for (int i = 0; i < times; i++) result = task.applyAsInt(result);
    }

    public static void main(String[] args) throws Exception {
        try (InputStream in = Phases.class.getResourceAsStream("Phases$Task.class")) {
            classFile = in.readAllBytes();
        }
        IntUnaryOperator[] tasks = new IntUnaryOperator[Integer.parseInt(args[0])];
        IntUnaryOperator[] core = new IntUnaryOperator[Integer.parseInt(args[1])];
        int coreCalls = Integer.parseInt(args[2]), delay = Integer.parseInt(args[3]);
        for (int i = 0; i < core.length; i++) call(core[i] = newTask(), 400);
        Random random = new Random();  // the run's seed decides it
        for (int phase = 0; phase < tasks.length; phase++) {
            call(tasks[phase] = newTask(), 300);
            if (phase >= delay) call(tasks[phase - delay], 600);
            for (int i = 0; i < coreCalls; i++) call(core[random.nextInt(core.length)], 1000);
        }
    }
}
