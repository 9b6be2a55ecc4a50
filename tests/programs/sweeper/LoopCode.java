// The code of a loop goes through the same states as that of a method.
// flags: -Xbatch -XX:CompileCommand=compileonly,LoopCode::sum
// skip java: needs cortado.VM
import cortado.VM;

public class LoopCode {
    static long sum(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            sum += i;
        }
        return sum;
    }

    static String sweep() {
        VM.sweep();
        return VM.state(LoopCode.class, "sum");
    }

    public static void main(String[] args) {
        System.out.println(sum(100_000)); // expect: 4999950000
        System.out.println(VM.invalidate(LoopCode.class, "sum")); // expect: true
        System.out.println(sweep()); // expect: zombie
        System.out.println(sweep()); // expect: marked for reclamation
        System.out.println(sweep()); // expect: flushed
        System.out.println(sum(100_000)); // expect: 4999950000
    }
}
