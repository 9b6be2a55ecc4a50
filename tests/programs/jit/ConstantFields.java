// The compiler folds what cannot change, and nothing that only looks that way.
// compiled: ConstantFields::read ConstantFields::readOften
import java.lang.invoke.*;
import java.util.List;

public class ConstantFields {
    static final List<int[]> IMMUTABLE_LIST = List.of(new int[] {1}, new int[] {2}, new int[] {3});
    static final int[] TABLE = {5};
    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 10));
    static final MethodHandle INVOKER = SITE.dynamicInvoker();

    static int read() throws Throwable {
        return IMMUTABLE_LIST.get(1)[0] + TABLE[0] + (int) INVOKER.invokeExact();
    }

    static long readOften() throws Throwable {
        long sum = 0;
        for (int i = 0; i < 100_000; i++) sum += read();
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(readOften()); // expect: 1700000
        IMMUTABLE_LIST.get(1)[0] = 102;
        System.out.println(readOften()); // expect: 11700000
        TABLE[0] = 1005;
        System.out.println(readOften()); // expect: 111700000
        SITE.setTarget(MethodHandles.constant(int.class, 20));
        System.out.println(readOften()); // expect: 112700000
    }
}
