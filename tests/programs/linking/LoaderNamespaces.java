// A class is its name and its loader: statics, casts, arrays, lazy loading and loader constraints.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

public class LoaderNamespaces {
    public static class Counter implements IntSupplier {
        static int count;
        public int getAsInt() { return ++count; }
    }

    public static class Client implements Runnable {
        public void run() { accept(new Counter()); }
    }

    public static void accept(Counter counter) {}

    static class ChildFirst extends ClassLoader {
        final List<String> requests = new ArrayList<>();

        ChildFirst() { super("child", getSystemClassLoader()); }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            requests.add(name);
            if (!name.startsWith("LoaderNamespaces$")) {
                return super.loadClass(name, resolve);
            }
            byte[] bytes = bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        boolean knows(String name) { return findLoadedClass(name) != null; }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Object create(String name, ClassLoader loader) throws ReflectiveOperationException {
        return Class.forName(name, true, loader).getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        ChildFirst child = new ChildFirst();
        IntSupplier theirs = (IntSupplier) create("LoaderNamespaces$Counter", child);
        IntSupplier ours = new Counter();
        System.out.println(ours.getAsInt() + " " + ours.getAsInt() + " " + theirs.getAsInt()); // expect: 1 2 1
        System.out.println(theirs instanceof Counter); // expect: false

        // The VM remembers each answer, even one that the loader only delegated.
        Class<?> array = Class.forName("[[LLoaderNamespaces$Counter;", false, child);
        System.out.println(array.getClassLoader() == child && array == theirs.getClass().arrayType().arrayType());
        // expect: true
        System.out.println(child.requests.stream().filter(name -> name.contains("Counter")).count()); // expect: 1
        System.out.println(child.knows("java.util.function.IntSupplier") + " " + child.knows("java.util.Stack"));
        // expect: true false

        try {
            ((Counter) theirs).getAsInt();
        } catch (ClassCastException e) {
            System.out.println(e.getMessage().replaceAll("@\\p{XDigit}+", "@ID"));
            // expect: class LoaderNamespaces$Counter cannot be cast to class LoaderNamespaces$Counter (LoaderNamespaces$Counter is in unnamed module of loader 'child' @ID; LoaderNamespaces$Counter is in unnamed module of loader 'app')
        }
        try {
            ((Runnable) create("LoaderNamespaces$Client", child)).run();
        } catch (LinkageError e) {
            System.out.println(e.getClass() + " " + e.getMessage().startsWith("loader constraint violation"));
            // expect: class java.lang.LinkageError true
        }
    }
}
