// Two loaders that pass a value between them must agree on its class, or one class could pose as another.
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

public class LoaderConstraints {
    public static class Message {}

    public static class Late {}

    public static class Host {
        public static Message last;

        public static void accept(Message message) {}

        public static void acceptLate(Late late) {}

        public void handle(Message[] messages) {}
    }

    public interface Handler {
        void handle(Message[] messages);
    }

    public static class Caller implements Runnable {
        public void run() {
            Host.accept(new Message());
        }
    }

    public static class Writer implements Runnable {
        public void run() {
            Host.last = new Message();
        }
    }

    public static class Overrider extends Host implements Runnable {
        @Override
        public void handle(Message[] messages) {}

        public void run() {
            new Message();
        }
    }

    public static class Implementer implements Handler, Runnable {
        public void handle(Message[] messages) {}

        public void run() {
            new Message();
        }
    }

    public static class LateCaller implements Runnable {
        public void run() {
            Host.acceptLate(null);
            new Late();
        }
    }

    /** Defines its own copy of the listed classes. */
    static class Plugins extends ClassLoader {
        private final List<String> own;

        Plugins(List<String> own) {
            this.own = own;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(name.substring(name.indexOf('$') + 1))) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    static String attempt(Action action) throws ReflectiveOperationException {
        try {
            action.run();
            return "fine";
        } catch (LinkageError e) {
            return e.getMessage().split(":")[0];
        }
    }

    interface Action {
        void run() throws ReflectiveOperationException;
    }

    static String run(String... own) throws ReflectiveOperationException {
        Class<?> plugin = new Plugins(List.of(own)).loadClass("LoaderConstraints$" + own[0]);
        return attempt(() -> ((Runnable) plugin.getConstructor().newInstance()).run());
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        new Message();
        System.out.println(run("Caller")); // expect: fine
        System.out.println(run("Caller", "Message")); // expect: loader constraint violation
        System.out.println(run("Writer")); // expect: fine
        System.out.println(run("Writer", "Message")); // expect: loader constraint violation
        System.out.println(run("Overrider")); // expect: fine
        System.out.println(run("Overrider", "Message")); // expect: loader constraint violation
        System.out.println(run("Implementer")); // expect: fine
        System.out.println(run("Implementer", "Message")); // expect: loader constraint violation

        // The plugin loads its Late first, so it is this loader that can no longer have one.
        System.out.println(run("LateCaller", "Late")); // expect: fine
        System.out.println(attempt(() -> new Late())); // expect: loader constraint violation
    }
}
