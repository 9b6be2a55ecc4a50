// What JDK 25's library reads from the VM in new ways: mirrors, stack frames and thread snapshots.
// jdk: 25
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.StackWalker.Option;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

public class NewerReflection {
    protected interface Inner {}

    static Class<?> caller() {
        return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    static long depthBelow(int levels) {
        if (levels > 0) return depthBelow(levels - 1);
        return StackWalker.getInstance(Set.of(Option.DROP_METHOD_INFO)).walk(frames -> frames.count());
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Inner.class.accessFlags()); // expect: [PROTECTED, STATIC, INTERFACE, ABSTRACT]
        System.out.println(Inner[].class.accessFlags()); // expect: [PROTECTED, FINAL, ABSTRACT]
        System.out.println(void.class.isPrimitive() + " " + int[].class.isPrimitive()); // expect: true false
        System.out.println(Inner.class.getProtectionDomain().getCodeSource() != null); // expect: true

        System.out.println(caller()); // expect: class NewerReflection
        System.out.println(depthBelow(100)); // expect: 102
        var frame = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).walk(frames -> frames.findFirst()).get();
        System.out.println(frame.getMethodName() + frame.getDescriptor()); // expect: main([Ljava/lang/String;)V

        Path dump = Path.of("threads.txt").toAbsolutePath();
        synchronized (Inner.class) {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        }
        String text = Files.readString(dump);
        System.out.println(text.contains("\"main\" RUNNABLE") && text.contains("NewerReflection.main(")); // expect: true
        System.out.println(text.contains("- locked <java.lang.Class@")); // expect: true
    }
}
