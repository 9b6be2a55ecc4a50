// StackWalker's options, and walks longer than one batch of frames.
// jdk: 17 (later libraries reflect through other frames)
import static java.lang.StackWalker.Option.*;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.concurrent.Callable;

public class StackWalking {
    static class Callee {
        static Class<?> caller() { return StackWalker.getInstance(RETAIN_CLASS_REFERENCE).getCallerClass(); }
    }

    static List<String> names(StackWalker walker) {
        return walker.walk(frames -> frames.map(StackFrame::getMethodName).toList());
    }

    static Object viaReflection(StackWalker walker) throws Exception {
        return StackWalking.class.getDeclaredMethod("names", StackWalker.class).invoke(null, walker);
    }

    static Object atDepth(int depth, Callable<?> action) throws Exception {
        return depth == 0 ? action.call() : atDepth(depth - 1, action);
    }

    static StackFrame top(long unused, String[] alsoUnused) {
        return StackWalker.getInstance(RETAIN_CLASS_REFERENCE).walk(frames -> frames.findFirst()).orElseThrow();
    }

    public static void main(String[] args) throws Exception {
        StackWalker plain = StackWalker.getInstance();
        System.out.println(viaReflection(plain)); // expect: [names, viaReflection, main]
        System.out.println(viaReflection(StackWalker.getInstance(SHOW_REFLECT_FRAMES)));
        // expect: [names, invoke0, invoke, invoke, invoke, viaReflection, main]
        System.out.println(atDepth(0, () -> names(plain))); // expect: [names, lambda$main$2, atDepth, main]
        System.out.println(atDepth(0, () -> names(StackWalker.getInstance(SHOW_HIDDEN_FRAMES))));
        // expect: [names, lambda$main$3, call, atDepth, main]
        System.out.println(Callee.caller()); // expect: class StackWalking

        System.out.println(atDepth(300, () -> names(plain).size())); // expect: 304
        System.out.println(atDepth(100, () -> plain.walk(frames -> frames.skip(50).peek(frame -> {
            if (frame.getMethodName().equals("main")) System.gc();
        }).count()))); // expect: 53

        StackFrame frame = top(0, args);
        System.out.println(frame.getDeclaringClass() + " " + frame.getMethodType() + " " + frame.getByteCodeIndex());
        // expect: class StackWalking (long,String[])StackFrame 11
        System.out.println(frame.toStackTraceElement() + " " + frame.isNativeMethod());
        // expect: StackWalking.top(StackWalking.java:27) false
        try {
            plain.walk(frames -> frames).count();
        } catch (IllegalStateException e) {
            System.out.println("a stream cannot outlive its walk"); // expect: a stream cannot outlive its walk
        }
    }
}
