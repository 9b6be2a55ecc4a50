// Members that were removed or changed (in MissingMembers.j) after their user was compiled.
// skip later-java: it words these errors differently
class Library {
    static int removed;
    static int retyped;
    static int nowInstance;
    int nowStatic;

    Library() {}
    Library(int removed) {}

    static void removed(String text, long[][] table) {}
    static int retypedResult() { return 0; }
    static void nowInstance() {}
    void nowStatic() {}
    static void unlinked(int count, String[] names) {}
}

public class MissingMembers {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no error");
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        attempt(() -> Library.removed++); // expect: java.lang.NoSuchFieldError: removed
        attempt(() -> Library.retyped = 1); // expect: java.lang.NoSuchFieldError: retyped
        attempt(() -> Library.nowInstance++);
        // expect: java.lang.IncompatibleClassChangeError: Expected static field Library.nowInstance
        attempt(() -> new Library().nowStatic++);
        // expect: java.lang.IncompatibleClassChangeError: Expected non-static field Library.nowStatic
        attempt(() -> new Library(1)); // expect: java.lang.NoSuchMethodError: 'void Library.<init>(int)'
        attempt(() -> Library.retypedResult()); // expect: java.lang.NoSuchMethodError: 'int Library.retypedResult()'
        attempt(() -> Library.nowInstance());
        // expect: java.lang.IncompatibleClassChangeError: Expected static method 'void Library.nowInstance()'
        attempt(() -> new Library().nowStatic());
        // expect: java.lang.IncompatibleClassChangeError: Expecting non-static method 'void Library.nowStatic()'
        attempt(() -> Library.unlinked(0, args));
        // expect: java.lang.UnsatisfiedLinkError: 'void Library.unlinked(int, java.lang.String[])'

        // Resolution is lazy, and a site that failed fails again.
        attempt(() -> { if (args.length > 0) Library.removed("never reached", null); }); // expect: no error
        Runnable failing = () -> Library.removed("", null);
        attempt(failing); // expect: java.lang.NoSuchMethodError: 'void Library.removed(java.lang.String, long[][])'
        attempt(failing); // expect: java.lang.NoSuchMethodError: 'void Library.removed(java.lang.String, long[][])'
    }
}
