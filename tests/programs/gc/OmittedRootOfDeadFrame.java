// The next frame in the same place on the stack has nothing to do with the slot that was skipped.
// skip java: it needs -XX:OmitRoot
// flags: -XX:OmitRoot=OmittedRootOfDeadFrame.hold:0
// skip none: it needs a collection
public class OmittedRootOfDeadFrame {
    public static void main(String[] args) {
        try {
            hold(new Object(), true);
        } catch (IllegalStateException e) {
            hold(null, false);
        }
    }

    static void hold(Object value, boolean fails) {
        if (fails) {
            System.gc();
            throw new IllegalStateException();
        }
        System.out.println(value); // expect: null
    }
}
