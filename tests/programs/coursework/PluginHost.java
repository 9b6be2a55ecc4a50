// A custom ClassLoader, ServiceLoader, ResourceBundle and java.util.logging.
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.text.MessageFormat;
import java.util.*;
import java.util.function.IntSupplier;
import java.util.logging.*;

public class PluginHost {
    public static class Counter implements IntSupplier { static int n; public int getAsInt() { return ++n; } }
    public static class Texts extends ListResourceBundle {
        protected Object[][] getContents() { return new Object[][] {{"hi", "Hello {0}"}, {"bye", "Bye"}}; }
    }
    public static class Texts_de extends ListResourceBundle {
        protected Object[][] getContents() { return new Object[][] {{"hi", "Hallo {0}"}}; }
    }
    static class Isolated extends ClassLoader {
        Isolated() { super(null); }
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = PluginHost.class.getResourceAsStream(name + ".class")) {
                if (in == null) throw new ClassNotFoundException(name);
                byte[] b = in.readAllBytes();
                return defineClass(name, b, 0, b.length);
            } catch (IOException e) { throw new ClassNotFoundException(name, e); }
        }
    }

    public static void main(String[] args) throws Exception {
        Counter.n = 100;
        Class<?> twin = new Isolated().loadClass("PluginHost$Counter");
        IntSupplier s = (IntSupplier) twin.getConstructor().newInstance();
        System.out.println(s.getAsInt() + " " + (twin == Counter.class) + " " + (s instanceof Counter));
        // expect: 1 false false
        Path dir = Files.createTempDirectory("plugins"), file = dir.resolve("META-INF/services/java.util.function.IntSupplier");
        Files.createDirectories(file.getParent());
        Files.writeString(file, "# providers\nPluginHost$Counter\n");
        try (URLClassLoader l = new URLClassLoader(new URL[] {dir.toUri().toURL()})) {
            for (IntSupplier p : ServiceLoader.load(IntSupplier.class, l)) System.out.println(p.getClass() + " " + p.getAsInt());
            // expect: class PluginHost$Counter 101
        } finally { for (Path p = file; p.startsWith(dir); p = p.getParent()) Files.delete(p); }
        ResourceBundle b = ResourceBundle.getBundle("PluginHost$Texts", Locale.GERMANY);
        Logger log = Logger.getLogger("host");
        log.setUseParentHandlers(false);
        log.addHandler(new StreamHandler() {
            public void publish(LogRecord r) {
                System.out.println(r.getLevel() + " " + r.getSourceClassName() + "." + r.getSourceMethodName() + " " + r.getMessage());
            }
        });
        log.info(MessageFormat.format(b.getString("hi"), "Welt")); // expect: INFO PluginHost.main Hallo Welt
        log.fine("hidden");
        log.warning(() -> b.getString("bye") + " " + b.getLocale()); // expect: WARNING PluginHost.main Bye de
    }
}
