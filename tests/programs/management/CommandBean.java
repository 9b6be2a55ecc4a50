// jcmd's commands as a bean, and the options from which libraries work out the sizes of objects.
// flags: -XX:NativeMemoryTracking=summary -Xmx64m
// flags gc-stress: -XX:GCALotInterval=50000
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import javax.management.Descriptor;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

public class CommandBean {
    static final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    static ObjectName commands;

    static String run(String operation, String... arguments) throws Exception {
        return (String) server.invoke(commands, operation, new Object[] {arguments}, new String[] {String[].class.getName()});
    }

    public static void main(String[] args) throws Exception {
        commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        System.out.println(run("vmNativeMemory", "summary").contains("Java Heap (reserved=")); // expect: true
        System.out.println(run("vmNativeMemory", "detail").startsWith("Detail tracking is not enabled")); // expect: true
        System.out.println(run("threadPrint").contains("CommandBean.main")); // expect: true
        System.out.println(server.invoke(commands, "gcRun", null, null).equals("")); // expect: true
        try {
            run("vmFlags", "-nonsense");
        } catch (RuntimeMBeanException refusal) {
            System.out.println(refusal.getCause().getClass().getName()); // expect: java.lang.IllegalArgumentException
        }
        for (MBeanOperationInfo operation : server.getMBeanInfo(commands).getOperations()) {
            if (!operation.getName().equals("gcClassHistogram")) continue;
            Descriptor arguments = (Descriptor) operation.getDescriptor().getFieldValue("dcmd.arguments");
            System.out.println(((Descriptor) arguments.getFieldValue("-all")).getFieldValue("dcmd.arg.type")); // expect: BOOLEAN
        }

        var options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        System.out.println(options.getVMOption("UseCompressedOops").getValue()); // expect: true
        System.out.println(options.getVMOption("UseCompressedClassPointers").getValue()); // expect: true
        System.out.println(options.getVMOption("ObjectAlignmentInBytes").getValue()); // expect: 8
        System.out.println(options.getVMOption("NativeMemoryTracking").getOrigin()); // expect: VM_CREATION
    }
}
