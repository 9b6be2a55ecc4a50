// javac accepts an invokeExact with 255 arguments. Only that call may fail, not the whole class.
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

public class TooManyHandleArguments {
    static void call(MethodHandle handle, int n) throws Throwable {
        if (handle != null) {
            handle.invokeExact(
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n,
                    n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
        }
    }

    public static void main(String[] args) throws Throwable {
        call(null, 1);
        System.out.println("the method runs"); // expect: the method runs
        try {
            call(MethodHandles.zero(void.class), 1);
        } catch (LinkageError e) {
            System.out.println(e.getClass().getName()); // expect: java.lang.LinkageError
        }
    }
}
