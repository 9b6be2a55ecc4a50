// The most specific -ea or -da option decides; among equals, the last.
// flags: -ea -da:AssertionOptions$Off -da:AssertionOptions$On -ea:AssertionOptions$On -ea:java.util... -da:java.util.zip...
public class AssertionOptions {
    static class Off {}
    static class On {}

    public static void main(String[] args) {
        show(AssertionOptions.class, Off.class, On.class); // expect: +-+
        show(String.class, java.util.List.class, java.util.jar.JarFile.class, java.util.zip.CRC32.class);
        // expect: -++-

        // From here on the loader decides, from its own copy of the options.
        AssertionOptions.class.getClassLoader().setDefaultAssertionStatus(false);
        show(AssertionOptions.class, Off.class, On.class); // expect: --+
    }

    static void show(Class<?>... types) {
        for (Class<?> type : types) {
            System.out.print(type.desiredAssertionStatus() ? '+' : '-');
        }
        System.out.println();
    }
}
