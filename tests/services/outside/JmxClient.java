// Attaches to a VM as jconsole does, and tries every attribute of every bean that it finds there.
// Prints a row for each bean, as docs/use/beans.md has them.
import com.sun.tools.attach.VirtualMachine;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.management.*;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

public class JmxClient {
    public static void main(String[] args) throws Exception {
        VirtualMachine vm = VirtualMachine.attach(args[0]);
        System.out.println(new TreeSet<>(vm.getAgentProperties().stringPropertyNames()));
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(vm.startLocalManagementAgent()))) {
            MBeanServerConnection server = connector.getMBeanServerConnection();
            System.out.println("VM: " + server.getAttribute(new ObjectName("java.lang:type=Runtime"), "VmName"));
            TreeMap<String, Set<String>> refused = new TreeMap<>();
            for (ObjectName bean : server.queryNames(null, null)) {
                Set<String> names = refused.computeIfAbsent(bean.getDomain() + ":type=" + bean.getKeyProperty("type"), type -> new TreeSet<>());
                for (MBeanAttributeInfo attribute : server.getMBeanInfo(bean).getAttributes()) {
                    try {
                        server.getAttribute(bean, attribute.getName());
                    } catch (RuntimeMBeanException refusal) {
                        // A pool says for itself which thresholds it has, and Notifications.java tries those.
                        if (!attribute.getName().contains("Threshold")) names.add(attribute.getName());
                    }
                }
            }
            refused.forEach((type, names) -> System.out.println("| `" + type + "` | " + (names.isEmpty() ? "All" : "All but " + names) + " |"));
            for (MBeanOperationInfo operation : server.getMBeanInfo(new ObjectName("com.sun.management:type=DiagnosticCommand")).getOperations()) {
                System.out.println("command " + operation.getDescriptor().getFieldValue("dcmd.name"));
            }
        }
    }
}
