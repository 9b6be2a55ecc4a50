// Cold code is disconnected. One call brings the same code back; without a call it is flushed.
// flags: -XX:+SweepALot -XX:CompileCommand=compileonly,Reconnect::cube
// skip java: needs cortado.VM
import cortado.VM;

public class Reconnect {
    static int cube(int x) {
        return x * x * x;
    }

    static String state() {
        return VM.state(Reconnect.class, "cube");
    }

    // Every interpreted call moves a sweeper under SweepALot on, so these make as few as they can.
    static String nextState() {
        String before = state();
        for (int i = 0; i < 10 && state().equals(before); i++) {
            VM.sweep();
        }
        return state();
    }

    public static void main(String[] args) {
        cube(1);
        VM.compile(Reconnect.class, "cube");
        long used = VM.codeCacheUsed();
        String cold = nextState();
        int result = cube(3);
        String called = state();
        boolean isSameCode = VM.codeCacheUsed() == used;
        for (int i = 0; i < 10; i++) {
            VM.sweep();
        }

        System.out.println(cold); // expect: disconnected
        System.out.println(result); // expect: 27
        System.out.println(called); // expect: in use
        System.out.println(isSameCode); // expect: true
        System.out.println(state()); // expect: flushed
        System.out.println(VM.codeCacheUsed()); // expect: 0
    }
}
