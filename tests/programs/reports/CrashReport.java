// A real crash: the report names the signal, the thread, both kinds of frames and the last events.
// skip java: HotSpot writes its report to a file
// flags: -XX:NativeMemoryTracking=summary
// status: 134
// stderr: crashed: SIGSEGV at address 0x10
// stderr: "careless", in
// stderr: at CrashReport.poke (line 21,
// stderr: at java.lang.Thread.run (line
// stderr: Native frames:
// stderr: Thread "careless" started
// stderr: Native memory, as of the last merge:
// jdk: 17 21 (later libraries warn about Unsafe, which fills the list of last events)
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class CrashReport {
    static Unsafe unsafe;

    static void poke() {
        long badAddress = 16;
        unsafe.putInt(badAddress, 1);
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        new Thread(CrashReport::poke, "careless").start();
    }
}
