// No call of malloc bypasses tracking: of the VM's source files, only the two that record what they
// allocate ever call it. MallocCensus.c finds the callers in a second VM, and addr2line names them.
// skip java: it inspects cortado's executable
// skip gc-stress: the second VM would not inherit the flag
// skip sanitized: ASan takes over operator new, so the callers of malloc are not the VM
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

public class MallocCensus {
    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            useMuchOfTheVm();
            return;
        }
        String vm = Path.of("/proc/self/exe").toRealPath().toString();
        String classes = System.getProperty("java.class.path");
        Path offsets = Path.of("offsets");
        ProcessBuilder watched = new ProcessBuilder(
                vm, "-XX:NativeMemoryTracking=detail", "-Xlog:all:log", "-cp", classes, "MallocCensus", "work");
        // LD_PRELOAD cannot hold a path with spaces, and the class path may have some.
        Files.copy(Path.of(classes, "libMallocCensus.so"), Path.of("census.so"));
        watched.environment().put("LD_PRELOAD", "./census.so");
        System.out.println(watched.redirectError(offsets.toFile()).start().waitFor()); // expect: 0

        Process names = new ProcessBuilder("addr2line", "--basenames", "-e", vm)
                .redirectInput(offsets.toFile()).start();
        // The C++ library is linked in too, but has no file that ends like this.
        names.inputReader().lines().map(line -> line.split(":")[0]).filter(file -> file.endsWith("pp"))
                .distinct().sorted().forEach(System.out::println);
        // expect: native_memory.cpp
        // expect: recorders.cpp
    }

    static void useMuchOfTheVm() throws Exception {
        Files.writeString(Path.of("A.java"), "class A { Runnable r = () -> {}; }");
        ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.out, "A.java");
        Thread thread = new Thread(() -> ByteBuffer.allocateDirect(1000));
        thread.start();
        thread.join();
        ManagementFactory.getThreadMXBean().dumpAllThreads(true, true);
        System.gc();
    }
}
