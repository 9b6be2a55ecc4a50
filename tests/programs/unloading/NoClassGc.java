// -Xnoclassgc keeps every class.
// flags: -Xnoclassgc
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;

public class NoClassGc extends ClassLoader {
    public static void main(String[] args) throws Exception {
        byte[] bytes = NoClassGc.class.getResourceAsStream("NoClassGc.class").readAllBytes();
        var type = new WeakReference<>(new NoClassGc().defineClass(null, bytes, 0, bytes.length));
        System.gc();
        System.out.println(type.get()); // expect: class NoClassGc
        System.out.println(ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount()); // expect: 0
    }
}
