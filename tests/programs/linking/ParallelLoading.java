// Two threads load through each other's loaders at the same moment, so the VM may hold no lock across loadClass.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;

public class ParallelLoading {
    public static class NorthBase {}
    public static class SouthBase {}
    public static class North extends SouthBase {}
    public static class South extends NorthBase {}

    static final Phaser BOTH_DEFINING = new Phaser(2);

    static class Loader extends ClassLoader {
        static { registerAsParallelCapable(); }

        Loader other;

        Loader(String name) { super(name, null); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!name.contains(getName())) {
                BOTH_DEFINING.arriveAndAwaitAdvance();
                return Class.forName(name, false, other);
            }
            byte[] bytes = bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        String describeOwnClass() {
            try {
                Class<?> base = Class.forName("ParallelLoading$" + getName(), true, this).getSuperclass();
                return getName() + " extends " + base.getName() + " of " + base.getClassLoader().getName();
            } catch (ClassNotFoundException e) {
                return e.toString();
            }
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void main(String[] args) {
        Loader north = new Loader("North");
        Loader south = new Loader("South");
        north.other = south;
        south.other = north;
        var fromSouth = CompletableFuture.supplyAsync(south::describeOwnClass, task -> new Thread(task).start());
        System.out.println(north.describeOwnClass()); // expect: North extends ParallelLoading$SouthBase of South
        System.out.println(fromSouth.join()); // expect: South extends ParallelLoading$NorthBase of North
    }
}
