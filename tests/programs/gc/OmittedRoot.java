// A skipped slot is harmless until it is read, even across more collections, and then ends the run.
// skip java: it needs -XX:OmitRoot
// flags: -XX:OmitRoot=OmittedRoot.hold:lost
// status: 3
// stderr: uses slot 1 (lost) of OmittedRoot.hold at line 20
// stderr: where a java.lang.StringBuilder used to be
// stderr: it has been freed
// skip none: it needs a collection
public class OmittedRoot {
    public static void main(String[] args) {
        hold(new StringBuilder("kept"), new StringBuilder("lost"));
    }

    static void hold(StringBuilder kept, StringBuilder lost) {
        System.gc();
        System.out.println(kept); // expect: kept
        System.gc();
        System.out.println(kept); // expect: kept

        System.out.println(lost);
    }
}
