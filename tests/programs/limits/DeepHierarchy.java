// Classes and interfaces may extend one another to any depth. Loading or linking a long chain from its far end
// recurses, and so may end in a StackOverflowError, after which the VM goes on.
// skip java: it crashes when linking overflows its stack
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

public class DeepHierarchy {
    /** Defines the class Cn, which extends Cn-1, and the interface In, which extends In-1 and In-2. */
    static class Chain extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) {
            int depth = Integer.parseInt(name.substring(1));
            List<String> names = new ArrayList<>(List.of(name, "java/lang/Object"));
            if (name.startsWith("C") && depth > 0) {
                names.set(1, "C" + (depth - 1));
            } else if (name.startsWith("I") && depth > 1) {
                names.addAll(List.of("I" + (depth - 1), "I" + (depth - 2)));
            } else if (name.startsWith("D")) {
                names.addAll(List.of("I" + depth, "java/lang/Iterable"));
            }
            byte[] bytes = classFile(names, name.startsWith("I"));
            return defineClass(name, bytes, 0, bytes.length);
        }

        Class<?> fromTheTop(String kind, int depth, boolean initialize) throws ClassNotFoundException {
            for (int i = 0; i < depth; i++) {
                Class.forName(kind + i, initialize, this);
            }
            return Class.forName(kind + depth, initialize, this);
        }
    }

    /** The names are the class's, its superclass's, and its interfaces'. */
    static byte[] classFile(List<String> names, boolean isInterface) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(0xCAFEBABE);
            out.writeInt(52);
            out.writeShort(1 + 2 * names.size());
            for (int i = 0; i < names.size(); i++) {
                out.writeByte(1);
                out.writeUTF(names.get(i));
                out.writeByte(7);
                out.writeShort(2 * i + 1);
            }
            out.writeShort(isInterface ? 0x601 : 0x21);
            out.writeShort(2);
            out.writeShort(4);
            out.writeShort(names.size() - 2);
            for (int i = 2; i < names.size(); i++) {
                out.writeShort(2 * i + 2);
            }
            out.write(new byte[6]); // no fields, methods or attributes
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static void initializeOnASmallStack(String name, ClassLoader loader) throws InterruptedException {
        Thread thread = new Thread(null, () -> {
            try {
                Class.forName(name, true, loader);
            } catch (StackOverflowError | ClassNotFoundException e) {
                System.out.println(e);
            }
        }, "small", 64 << 10);
        thread.start();
        thread.join();
    }

    public static void main(String[] args) throws Exception {
        initializeOnASmallStack("C1000000", new Chain()); // expect: java.lang.StackOverflowError

        Chain chain = new Chain();
        Class<?> last = chain.fromTheTop("C", 3000, false);
        initializeOnASmallStack("C3000", chain); // expect: java.lang.StackOverflowError
        chain.fromTheTop("C", 3000, true);
        Class<?> middle = chain.loadClass("C1500");
        System.out.println(middle.isAssignableFrom(last) + " " + last.isAssignableFrom(middle)); // expect: true false

        // There are over 10^20 paths from D100 to I0.
        chain.fromTheTop("I", 100, false);
        Class<?> diamonds = Class.forName("D100", true, chain);
        try {
            MethodHandles.publicLookup().findStaticGetter(diamonds, "missing", int.class);
        } catch (NoSuchFieldException e) {
            System.out.println("no such field"); // expect: no such field
        }
    }
}
