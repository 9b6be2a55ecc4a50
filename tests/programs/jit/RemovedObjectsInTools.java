// The VM's tools look at a compiled frame whose object and lock were removed. They find what only that object holds.
// skip java: it counts on what cortado's compiler removes
// compiled: RemovedObjectsInTools::work
// flags: -Xmx64m -XX:+DoEscapeAnalysis -XX:-KeepNamedLocals -XX:-CompiledStopPoints -XX:AllocationSampleInterval=64k
// flags: -XX:CompileCommand=dontinline,*::look -XX:CompileCommand=dontinline,*::newStatement -XX:CompileCommand=exclude,*::main
// flags comp: -XX:+UseInterpreter
// flags deopt: -XX:-DeoptimizeALot -XX:ReservedCodeCacheSize=8m
// flags gc-stress: -XX:GCALotInterval=50000
// skip none: it needs a collection
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.management.ObjectName;

public class RemovedObjectsInTools {
    static final class Account {
        byte[] statement;
    }

    static String command(String operation) throws Exception {
        return (String) ManagementFactory.getPlatformMBeanServer().invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"),
                operation, new Object[] {new String[0]}, new String[] {String[].class.getName()});
    }

    static String heapDump() throws Exception {
        Path folder = Files.createTempDirectory("removed"), file = folder.resolve("heap.hprof");
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(file.toString(), true);
        String dump = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.delete(file);
        Files.delete(folder);
        return dump;
    }

    static byte[] newStatement(int size) {
        byte[] statement = new byte[size];
        Arrays.fill(statement, (byte) '~');
        return statement;
    }

    static void look(int size) throws Exception {
        if (size == 1) return;
        command("threadPrint").lines().dropWhile(line -> !line.contains(".work(")).skip(1).limit(1).map(String::strip)
                .forEach(System.out::println); // expect: - eliminated <owner is scalar replaced> (a RemovedObjectsInTools$Account)
        System.out.println(command("gcClassHistogram").contains("$Account")); // expect: false
        String firstLeak = command("gcLeaks").split("\n\n")[1];
        System.out.println(firstLeak.contains("newStatement") + " " + firstLeak.contains(".work")); // expect: true true
        System.out.println(heapDump().contains("~".repeat(size))); // expect: true
    }

    static int work(int size) throws Exception {
        Account account = new Account();
        account.statement = newStatement(size);
        synchronized (account) {
            look(size);
        }
        return account.statement[size - 1];
    }

    public static void main(String[] args) throws Exception {
        command("jfrStart");
        for (int i = 0; i < 5000; i++) work(1);
        System.out.println((char) work(2_000_000)); // expect: ~
    }
}
