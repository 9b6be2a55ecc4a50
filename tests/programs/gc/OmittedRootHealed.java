// A store into the skipped slot heals it, even a store of null.
// skip java: it needs -XX:OmitRoot
// flags: -XX:OmitRoot=OmittedRootHealed::hold:0
// skip none: it needs a collection
public class OmittedRootHealed {
    public static void main(String[] args) {
        hold(new Object());
    }

    static void hold(Object lost) {
        System.gc();
        lost = null;
        System.out.println(lost); // expect: null
    }
}
