// A scoped value is bound for a call, on one thread, and unbound however the call ends.
// jdk: 25
public class ScopedValues {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static void show() {
        System.out.println(USER.orElse("nobody"));
    }

    static int descend(int depth) {
        return ScopedValue.where(USER, "deep").call(() -> USER.get().length() + descend(depth + 1));
    }

    static void asAda() {
        show(); // expect: ada
        ScopedValue.where(USER, "bob").run(ScopedValues::show); // expect: bob
        System.gc();
        show(); // expect: ada
        try {
            Thread.startVirtualThread(ScopedValues::show).join(); // expect: nobody
            descend(0);
        } catch (StackOverflowError | InterruptedException e) {
            show(); // expect: ada
        }
    }

    public static void main(String[] args) {
        ScopedValue.where(USER, "ada").run(ScopedValues::asAda);
        show(); // expect: nobody
    }
}
