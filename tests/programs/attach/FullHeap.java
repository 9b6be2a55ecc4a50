// A tool can attach to a VM whose heap has no room even for the listener's Thread object.
// skip java: it expects the words of cortado's refusal
// flags gc-stress: -XX:GCALotInterval=20000
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.List;

public class FullHeap {
    record Link(Link next) {}

    public static class Child {
        static Link chain;

        public static void main(String[] args) throws Exception {
            FileOutputStream out = new FileOutputStream(FileDescriptor.out);
            FileInputStream in = new FileInputStream(FileDescriptor.in);
            // Resolving a name takes memory too, so all that the handler needs is used once before.
            new OutOfMemoryError();
            out.write(in.read());
            try {
                while (true) chain = new Link(chain);
            } catch (OutOfMemoryError full) {
                out.write('\n');
                in.read();
                chain = null;
            }
        }
    }

    static List<String> jcmd(Process target, String command) throws Exception {
        String jcmd = System.getProperty("java.home") + "/bin/jcmd";
        return new ProcessBuilder(jcmd, "" + target.pid(), command)
                .redirectErrorStream(true).start().inputReader().lines().toList();
    }

    public static void main(String[] args) throws Exception {
        Process child = new ProcessBuilder(ProcessHandle.current().info().command().get(), "-Xmx8m",
                "-cp", System.getProperty("java.class.path"), Child.class.getName()).start();
        child.getOutputStream().write('.');
        child.getOutputStream().flush();
        child.inputReader().readLine();

        String biggest = jcmd(child, "GC.class_histogram").get(3);
        System.out.println(biggest.replaceAll(".* ", "")); // expect: FullHeap$Link
        System.out.println(jcmd(child, "Thread.print").toString().contains("Child.main")); // expect: true
        System.out.println(jcmd(child, "GC.heap_info").get(1).matches("Heap +total \\d+K, used \\d{4}K.*")); // expect: true
        System.out.println(jcmd(child, "VM.statistics").get(2).trim()); // expect: "gc": {
        System.out.println(jcmd(child, "VM.system_properties").get(1).contains("too full")); // expect: true
        child.getOutputStream().close();
        System.out.println(child.waitFor()); // expect: 0
    }
}
