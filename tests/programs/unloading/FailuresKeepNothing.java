// A definition or a search that fails leaves no metadata behind, though its loader lives on.
// skip java: HotSpot frees symbols in the background, and counts them elsewhere
// flags gc-stress: -XX:GCALotInterval=20000
// skip none: it needs a collection
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

public class FailuresKeepNothing extends ClassLoader {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final String TAIL = "y".repeat(2000);
    static final String OBJECT = "java/lang/Object";
    static final int ATTEMPTS = 100;
    static int names;

    interface Attempt { void make(String newName) throws Exception; }

    /** A class that has one field. */
    static byte[] classFile(String name, String parent, String field) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (int word : new int[] {0xCAFE, 0xBABE, 0, 61, 7}) out.writeShort(word);
        for (String text : new String[] {name, parent, field, "I"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2});
        for (int word : new int[] {0x21, 5, 6, 0, 1, 0, 3, 4, 0, 0, 0}) out.writeShort(word);
        return bytes.toByteArray();
    }

    Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

    static long metaspaceInUse() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace")).findFirst().get().getUsage().getUsed();
    }

    static String fail(Attempt attempt, int times) {
        String error = null;
        for (int i = 0; i < times; i++) {
            try {
                attempt.make("x" + names++ + TAIL);
                return "no failure";
            } catch (Exception | LinkageError e) {
                error = e.getClass().getSimpleName();
            }
        }
        return error;
    }

    /** Memory is taken in chunks, and code is still being loaded and profiled, so the best round counts. */
    static void check(Attempt attempt) {
        String error = fail(attempt, 10);
        boolean keeps = true;
        for (int round = 0; round < 5 && keeps; round++) {
            long before = metaspaceInUse();
            fail(attempt, ATTEMPTS);
            keeps = metaspaceInUse() - before > ATTEMPTS * TAIL.length() / 2;
        }
        System.out.println(keeps ? error + " keeps memory" : error);
    }

    public static void main(String[] args) throws Exception {
        FailuresKeepNothing loader = new FailuresKeepNothing();
        LOOKUP.defineClass(classFile("Twin", OBJECT, "f"));
        check(name -> LOOKUP.defineClass(classFile("Twin", OBJECT, name))); // expect: LinkageError
        check(name -> LOOKUP.defineClass(classFile(name, "Missing", "f"))); // expect: NoClassDefFoundError
        check(name -> LOOKUP.defineHiddenClass(classFile(name, "Missing", "f"), false,
                MethodHandles.Lookup.ClassOption.STRONG)); // expect: NoClassDefFoundError
        check(name -> loader.define("Other", classFile(name, OBJECT, "f"))); // expect: NoClassDefFoundError
        check(name -> loader.define(null, classFile(name + "/C", "java/lang/String", "f")));
        // expect: IncompatibleClassChangeError
        check(name -> {
            byte[] bytes = classFile(name, OBJECT, "f");
            loader.define(null, Arrays.copyOf(bytes, bytes.length - 1));
        }); // expect: ClassFormatError

        check(name -> Class.forName(name)); // expect: ClassNotFoundException
        check(name -> Class.forName("[L" + name + ";", false, loader)); // expect: ClassNotFoundException
        check(name -> Class.forName("[L" + name + ";", false, null)); // expect: ClassNotFoundException
        check(name -> LOOKUP.findGetter(String.class, name, int.class)); // expect: NoSuchFieldException
        check(name -> LOOKUP.findVirtual(String.class, name, MethodType.methodType(void.class)));
        // expect: NoSuchMethodException

        // After all that, a sound class is still defined.
        System.out.println(loader.define(null, classFile("p/Sound", OBJECT, "f")).getDeclaredField("f"));
        // expect: int p.Sound.f
    }
}
