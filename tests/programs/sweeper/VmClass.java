// cortado.VM is harmless on any JVM, and without a compiler.
// flags: -Xint
import cortado.VM;

public class VmClass {
    static int one() {
        return 1;
    }

    public static void main(String[] args) {
        System.out.println(one()); // expect: 1
        System.out.println(VM.compile(VmClass.class, "one")); // expect: false
        System.out.println(VM.invalidate(VmClass.class, "one")); // expect: false
        VM.sweep();
        VM.collect();
        System.out.println(VM.codeCacheUsed()); // expect: 0
    }
}
