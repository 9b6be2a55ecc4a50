// Private access inside a nest, and what becomes of a class whose claimed host does not accept it.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.IntSupplier;

public class Nestmates {
    private static int secret = 7;

    interface Greeter {
        private String name() { return "private interface method"; }
    }

    static class Base {
        private Base() {}
        private String who() { return "base"; }
    }

    static class Derived extends Base implements Greeter {
        String who() { return "derived"; }
    }

    public static class Peeker implements IntSupplier {
        public int getAsInt() { return secret; }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Class<?> defineElsewhere(byte[] bytes) {
        return new ClassLoader() {
            Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
        }.define();
    }

    public static void main(String[] args) throws Exception {
        Derived derived = new Derived();
        System.out.println(((Base) derived).who() + " " + derived.who()); // expect: base derived
        System.out.println(((Greeter) derived).name()); // expect: private interface method
        System.out.println(new Peeker().getAsInt()); // expect: 7
        System.out.println(Base.class.getNestHost() + ", " + int.class.getNestHost() + ", " + Base[].class.getNestHost());
        // expect: class Nestmates, int, class [LNestmates$Base;
        System.out.println(Arrays.stream(Base.class.getNestMembers()).map(Class::getName).sorted().toList());
        // expect: [Nestmates, Nestmates$1, Nestmates$Base, Nestmates$Derived, Nestmates$Greeter, Nestmates$Peeker]
        System.out.println(Base.class.isNestmateOf(Greeter.class) + " " + Base.class.isNestmateOf(String.class));
        // expect: true false

        Class<?> stranger = defineElsewhere(bytesOf("Nestmates$Peeker"));
        System.out.println(stranger.getNestHost() == stranger); // expect: true
        try {
            ((IntSupplier) stranger.getConstructor().newInstance()).getAsInt();
        } catch (IllegalAccessError e) {
            System.out.println(e.getMessage().replaceFirst(" \\(.*", ""));
            // expect: class Nestmates$Peeker tried to access private field Nestmates.secret
        }
    }
}
