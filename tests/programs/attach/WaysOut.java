// However a VM ends, its files in /tmp go with it; and the flags keep them from being made at all.
// skip java: this is about the files that cortado makes
// flags gc-stress: -XX:GCALotInterval=20000
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import sun.misc.Unsafe;

public class WaysOut {
    // Ends in the way that its input names.
    public static class Child {
        public static void main(String[] args) throws Exception {
            System.out.println("ready");
            switch (new String(System.in.readAllBytes())) {
                case "exit" -> System.exit(3);
                case "halt" -> Runtime.getRuntime().halt(4);
                case "throw" -> throw new Error();
                case "crash" -> {
                    Field field = Unsafe.class.getDeclaredField("theUnsafe");
                    field.setAccessible(true);
                    ((Unsafe) field.get(null)).putInt(16L, 1);
                }
                default -> {}
            }
        }
    }

    static final String PERF_DATA = "/tmp/hsperfdata_" + System.getProperty("user.name") + "/";
    static final String CHILD = Child.class.getName();

    // The shell leaves what a dead VM with the same process id would have, and then becomes the VM.
    static Process start(String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("sh", "-c",
                "echo stale > \"$0$$\"; echo stale > /tmp/.java_pid$$; exec \"$@\"", PERF_DATA,
                ProcessHandle.current().info().command().get(), "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process child = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        child.inputReader().readLine();
        return child;
    }

    static List<String> filesOf(Process child) {
        List<String> found = new ArrayList<>();
        if (Files.exists(Path.of(PERF_DATA + child.pid()))) found.add("perf data");
        if (Files.exists(Path.of("/tmp/.java_pid" + child.pid()))) found.add("socket");
        return found;
    }

    static String attachTo(Process child) throws Exception {
        String jcmd = System.getProperty("java.home") + "/bin/jcmd";
        int status = new ProcessBuilder(jcmd, "" + child.pid(), "VM.uptime").start().waitFor();
        return status == 0 ? "attached" : "refused";
    }

    static void end(String way, String flag) throws Exception {
        Process child = start(flag, CHILD);
        String history = filesOf(child) + " " + attachTo(child) + " " + filesOf(child);
        if (way.equals("SIGTERM")) {
            child.toHandle().destroy();
        } else {
            child.getOutputStream().write(way.getBytes());
            child.getOutputStream().close();
        }
        int status = child.waitFor();
        System.out.println(history + " " + status + " " + filesOf(child));
    }

    public static void main(String[] args) throws Exception {
        end("return", "-ea"); // expect: [perf data] attached [perf data, socket] 0 []
        end("throw", "-ea"); // expect: [perf data] attached [perf data, socket] 1 []
        end("exit", "-ea"); // expect: [perf data] attached [perf data, socket] 3 []
        end("halt", "-ea"); // expect: [perf data] attached [perf data, socket] 4 []
        end("crash", "-ea"); // expect: [perf data] attached [perf data, socket] 134 []
        end("SIGTERM", "-ea"); // expect: [perf data] attached [perf data, socket] 143 []
        end("return", "-XX:-UsePerfData"); // expect: [] attached [socket] 0 []
        end("return", "-XX:+DisableAttachMechanism"); // expect: [perf data] refused [perf data] 0 []

        Process failed = start("NoSuchClass");
        System.out.println(failed.waitFor() + " " + filesOf(failed)); // expect: 1 []
    }
}
