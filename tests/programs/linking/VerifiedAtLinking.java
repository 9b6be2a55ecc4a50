// A class is verified when it is linked: after loading, before any of its code runs, and again at each use.
public class VerifiedAtLinking {
    static void attempt(String name) throws ClassNotFoundException {
        Class.forName(name, false, VerifiedAtLinking.class.getClassLoader());
        try {
            Class.forName(name);
            System.out.println("fine");
        } catch (LinkageError e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    static Object loopInsideNew(int rounds) {
        return new StringBuilder(switch (rounds) {
            case 0 -> "";
            default -> {
                String text = "";
                for (int i = 0; i < rounds; i++) {
                    text += i;
                }
                yield text;
            }
        });
    }

    public static void main(String[] args) throws ClassNotFoundException {
        attempt("Forger"); // expect: VerifyError
        attempt("Forger"); // expect: VerifyError
        attempt("ForgersChild"); // expect: VerifyError
        attempt("Cloner"); // expect: VerifyError
        attempt("NeedsAbsent"); // expect: NoClassDefFoundError
        attempt("MentionsAbsent"); // expect: fine
        System.out.println(loopInsideNew(3)); // expect: 012
    }
}
