// Which frames a stack trace has, and how it prints with causes, suppressed exceptions and JDK frames.
public class ThrowableTraces {
    static class Custom extends RuntimeException {
        Custom() { this("custom"); }
        Custom(String message) { super(message); }

        @Override
        public synchronized Throwable fillInStackTrace() { return super.fillInStackTrace(); }
    }

    static class Traceless extends RuntimeException {
        Traceless() { super(null, null, false, false); }
    }

    static class Wrapper extends RuntimeException {
        Wrapper() { super(new Custom()); }
    }

    static Throwable refill(Throwable e) { return e.fillInStackTrace(); }

    static void failTwice() throws Exception {
        try (AutoCloseable resource = () -> { throw new Custom("on close"); }) {
            throw new Wrapper();
        }
    }

    public static void main(String[] args) {
        System.out.println(new Custom().getStackTrace()[0]); // expect: ThrowableTraces.main(ThrowableTraces.java:28)
        System.out.println(new Traceless().getStackTrace().length); // expect: 0
        System.out.println(refill(new Custom()).getStackTrace()[0].getMethodName()); // expect: refill
        try {
            failTwice();
        } catch (Exception e) {
            System.gc();
            e.printStackTrace(System.out);
            // expect: ThrowableTraces$Wrapper: ThrowableTraces$Custom: custom
            // expect: 	at ThrowableTraces.failTwice(ThrowableTraces.java:23)
            // expect: 	at ThrowableTraces.main(ThrowableTraces.java:32)
            // expect: 	Suppressed: ThrowableTraces$Custom: on close
            // expect: 		at ThrowableTraces.lambda$failTwice$0(ThrowableTraces.java:22)
            // expect: 		at ThrowableTraces.failTwice(ThrowableTraces.java:22)
            // expect: 		... 1 more
            // expect: Caused by: ThrowableTraces$Custom: custom
            // expect: 	at ThrowableTraces$Wrapper.<init>(ThrowableTraces.java:16)
            // expect: 	... 2 more
            // expect: java.base/java.lang.System.arraycopy(Native Method)
            // expect: platform java.sql Date.java
            // expect: true
        }
        try {
            System.arraycopy(args, 0, args, 0, 1);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e.getStackTrace()[0]);
        }
        try {
            java.sql.Date.valueOf("soon");
        } catch (IllegalArgumentException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(top.getClassLoaderName() + " " + top.getModuleName() + " " + top.getFileName());
            System.out.println(top.toString().startsWith("java.sql/java.sql.Date.valueOf(Date.java:"));
        }
    }
}
