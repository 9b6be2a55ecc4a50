// Takes one nmethod through its states, one traversal of the sweeper at a time.
//
//   cortado -Xbatch -XX:+PrintMethodFlushing NmethodLife.java
//
// flags: -Xbatch -XX:CompileCommand=compileonly,NmethodLife::square
// skip java: the calls of cortado.VM do nothing there
import cortado.VM;

public class NmethodLife {
    static int square(int x) {
        return x * x;
    }

    static void show() {
        System.out.println(VM.state(NmethodLife.class, "square"));
    }

    public static void main(String[] args) {
        show(); // expect: interpreted
        square(3);
        VM.compile(NmethodLife.class, "square");
        show(); // expect: in use
        VM.sweep();
        show(); // expect: in use
        VM.invalidate(NmethodLife.class, "square");
        show(); // expect: not entrant
        VM.sweep();
        show(); // expect: zombie
        VM.sweep();
        show(); // expect: marked for reclamation
        VM.sweep();
        show(); // expect: flushed
        System.out.println(square(4)); // expect: 16
    }
}
