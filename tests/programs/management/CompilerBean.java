// The compiler has a bean, whose time never goes back.
import java.lang.management.*;

public class CompilerBean {
    public static void main(String[] args) {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        System.out.println(compiler.isCompilationTimeMonitoringSupported()); // expect: true
        long before = compiler.getTotalCompilationTime();
        System.out.println(before >= 0 && compiler.getTotalCompilationTime() >= before); // expect: true
    }
}
