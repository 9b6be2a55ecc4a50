// Class.forName with odd names, and loaders that throw, return null or return the wrong class.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;

public class MisbehavingLoaders {
    interface Answer { Class<?> get() throws ClassNotFoundException; }

    static class Needed {}

    public static class Needy implements Callable<Object> {
        public Object call() { return Needed.class; }
    }

    static class Loader extends ClassLoader {
        final Answer answer;
        int requests;

        Loader(Answer answer) { this.answer = answer; }

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            if (!name.endsWith("Needed")) {
                return super.loadClass(name);
            }
            requests++;
            return answer.get();
        }

        Callable<?> needy() throws ReflectiveOperationException {
            byte[] bytes = bytesOf("MisbehavingLoaders$Needy");
            return (Callable<?>) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e + (e.getCause() == null ? "" : " <- " + e.getCause()));
        }
    }

    public static void main(String[] args) throws Exception {
        attempt(() -> Class.forName("java/lang/String")); // expect: java.lang.ClassNotFoundException: java/lang/String
        attempt(() -> Class.forName("int")); // expect: java.lang.ClassNotFoundException: int
        attempt(() -> Class.forName("[[I")); // expect: class [[I
        attempt(() -> Class.forName("[V")); // expect: java.lang.ClassNotFoundException: [V
        attempt(() -> Class.forName("[Lno.Such;")); // expect: java.lang.ClassNotFoundException: no.Such
        attempt(() -> Class.forName("Ljava.lang.String;"));
        // expect: java.lang.ClassNotFoundException: Ljava/lang/String;
        attempt(() -> Class.forName("MisbehavingLoaders", false, null));
        // expect: java.lang.ClassNotFoundException: MisbehavingLoaders

        attempt(new Loader(() -> null).needy()); // expect: java.lang.NoClassDefFoundError: MisbehavingLoaders$Needed
        attempt(new Loader(() -> String.class).needy());
        // expect: java.lang.NoClassDefFoundError: MisbehavingLoaders$Needed
        attempt(new Loader(() -> { throw new IllegalStateException("offline"); }).needy());
        // expect: java.lang.IllegalStateException: offline

        // A reference that failed to resolve is not tried again.
        Loader refusing = new Loader(() -> { throw new ClassNotFoundException("not today"); });
        Callable<?> needy = refusing.needy();
        attempt(needy);
        // expect: java.lang.NoClassDefFoundError: MisbehavingLoaders$Needed <- java.lang.ClassNotFoundException: not today
        attempt(needy);
        // expect: java.lang.NoClassDefFoundError: MisbehavingLoaders$Needed <- java.lang.ClassNotFoundException: not today
        System.out.println(refusing.requests); // expect: 1
    }
}
