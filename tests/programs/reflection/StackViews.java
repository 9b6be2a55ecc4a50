// The stack as throwables and StackWalker show it: which frames are left out, and how many are kept.
// jdk: 17 (later libraries reflect through other frames)
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

public class StackViews {
    static class Refilled extends RuntimeException {
        @Override
        public Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static class Maker {
        final Throwable made = new Refilled();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(methods(new Maker().made)); // expect: [<init>, main]
        System.out.println(methods(new Maker().made.fillInStackTrace())); // expect: [main]
        System.out.println(methods((Throwable) nested(0, () -> new Throwable()))); // expect: [lambda$main$0, nested, main]
        System.out.println(((Throwable) nested(2000, Throwable::new)).getStackTrace().length); // expect: 1024

        StackTraceElement own = new Throwable().getStackTrace()[0];
        System.out.println(own + " " + own.getClassLoaderName() + " " + own.getModuleName()); // expect: StackViews.main(StackViews.java:25) app null
        try {
            Object.class.getMethod("notify").invoke("not locked");
        } catch (ReflectiveOperationException e) {
            StackTraceElement top = e.getCause().getStackTrace()[0];
            System.out.println(top + " " + top.getLineNumber() + " " + (top.getModuleVersion() != null)); // expect: java.base/java.lang.Object.notify(Native Method) -2 true
        }

        var walk = StackViews.class.getDeclaredMethod("walk", StackWalker.class);
        System.out.println(walk.invoke(null, StackWalker.getInstance())); // expect: [walk, main]
        System.out.println(walk.invoke(null, StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES))); // expect: [walk, invoke0, invoke, invoke, invoke, main]
        System.out.println(nested(0, () -> walk(StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES)))); // expect: [walk, lambda$main$1, call, nested, main]

        StackWalker walker = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
        System.out.println(nested(3000, () -> walker.walk(frames -> frames.count()))); // expect: 3003
        System.out.println(nested(0, walker::getCallerClass)); // expect: class StackViews
        StackFrame frame = walker.walk(frames -> frames.findFirst()).get();
        System.out.println(frame + " " + frame.getMethodType() + " " + frame.getDeclaringClass()); // expect: StackViews.main(StackViews.java:42) (String[])void class StackViews
        // A walk may start another between two of its batches.
        System.out.println(nested(50, () -> walker.walk(frames -> frames.filter(f -> !walk(walker).isEmpty()).count()))); // expect: 53
    }

    static Object nested(int depth, Callable<Object> action) throws Exception {
        return depth == 0 ? action.call() : nested(depth - 1, action);
    }

    static List<String> walk(StackWalker walker) {
        return walker.walk(frames -> frames.map(StackFrame::getMethodName).toList());
    }

    static List<String> methods(Throwable throwable) {
        return Arrays.stream(throwable.getStackTrace()).map(StackTraceElement::getMethodName).toList();
    }
}
