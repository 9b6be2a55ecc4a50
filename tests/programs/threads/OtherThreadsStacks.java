// The stack traces of threads that are new, running, sleeping and finished.
import java.util.Arrays;
import java.util.List;
import java.util.Map;

public class OtherThreadsStacks {
    static volatile boolean spinning;

    static void spin() {
        spinning = true;
        while (spinning) {}
    }

    static void nap() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException expected) {
            // The way this thread is told to end.
        }
    }

    static List<String> methods(StackTraceElement[] trace) {
        return Arrays.stream(trace).filter(frame -> frame.getClassName().equals("OtherThreadsStacks"))
                .map(StackTraceElement::getMethodName).toList();
    }

    public static void main(String[] args) throws Exception {
        Thread spinner = new Thread(OtherThreadsStacks::spin);
        Thread sleeper = new Thread(OtherThreadsStacks::nap);
        System.out.println(spinner.getStackTrace().length); // expect: 0
        spinner.start();
        sleeper.start();
        while (!spinning || sleeper.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        System.out.println(methods(spinner.getStackTrace())); // expect: [spin]
        System.out.println(sleeper.getStackTrace()[0].isNativeMethod() + " " + methods(sleeper.getStackTrace()));
        // expect: true [nap]
        System.out.println(Thread.currentThread().getStackTrace()[0].getMethodName()); // expect: getStackTrace

        Map<Thread, StackTraceElement[]> all = Thread.getAllStackTraces();
        System.out.println(methods(all.get(Thread.currentThread())) + " " + methods(all.get(sleeper)));
        // expect: [main] [nap]
        System.out.println(all.keySet().stream().map(Thread::getName).toList().containsAll(List.of("Finalizer", "Reference Handler")));
        // expect: true

        spinning = false;
        sleeper.interrupt();
        spinner.join();
        System.out.println(spinner.getStackTrace().length + " " + Thread.getAllStackTraces().containsKey(spinner));
        // expect: 0 false
    }
}
