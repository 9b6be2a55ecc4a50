// Prints what the VM makes of the machine. limits-test runs it.
public class Machine {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        System.out.println("processors " + runtime.availableProcessors() + ", heap " + (runtime.maxMemory() >> 20) + " MB");
    }
}
