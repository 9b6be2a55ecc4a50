// Call sites and dynamic constants that javac never emits, in classes assembled here.
import static java.lang.invoke.MethodType.methodType;

import java.io.*;
import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.*;

public class Bootstraps {
    static int calls;

    static Object bootstrap(Lookup lookup, String name, TypeDescriptor type, Object... arguments) {
        calls++;
        return switch (name) {
            case "list" -> Arrays.deepToString(arguments);
            case "nothing" -> null;
            case "array" -> new int[] {1, 2};
            case "wide" -> 1L << 40;
            case "site" -> new ConstantCallSite(MethodHandles.constant(Object.class, calls));
            case "error" -> throw new AssertionError("as it is");
            default -> throw new IllegalStateException("wrapped");
        };
    }

    // A class whose one method is `static Object run()`.
    static class Assembler {
        final ByteArrayOutputStream pool = new ByteArrayOutputStream();
        final ByteArrayOutputStream bootstraps = new ByteArrayOutputStream();
        int poolSize = 1;
        int bootstrapCount;

        static void shorts(ByteArrayOutputStream out, int... values) {
            for (int value : values) out.writeBytes(new byte[] {(byte) (value >> 8), (byte) value});
        }

        int entry(int tag, int... values) {
            pool.write(tag);
            shorts(pool, values);
            return poolSize++;
        }

        int text(String text) {
            int index = entry(1, text.length());
            pool.writeBytes(text.getBytes());
            return index;
        }

        int integer(int value) { return entry(3, value >> 16, value); }
        int type(String name) { return entry(7, text(name)); }

        int staticHandle(String name, String descriptor) {
            int method = entry(10, type("Bootstraps"), entry(12, text(name), text(descriptor)));
            int index = entry(15);
            pool.write(6);
            shorts(pool, method);
            return index;
        }

        int dynamic(int tag, String name, String descriptor, int... arguments) {
            MethodType type = methodType(Object.class, Lookup.class, String.class, TypeDescriptor.class, Object[].class);
            int method = staticHandle("bootstrap", type.descriptorString());
            int index = entry(tag, bootstrapCount++, entry(12, text(name), text(descriptor)));
            shorts(bootstraps, method, arguments.length);
            for (int argument : arguments) shorts(bootstraps, argument == ITSELF ? index : argument);
            return index;
        }

        int constant(String name, int... arguments) { return dynamic(17, name, "Ljava/lang/Object;", arguments); }

        MethodHandle load(int index) throws Exception { return define(0x13, index >> 8, index, 0xb0); }

        MethodHandle callSite(String name) throws Exception {
            int index = dynamic(18, name, "()Ljava/lang/Object;");
            return define(0xba, index >> 8, index, 0, 0, 0xb0);
        }

        MethodHandle define(int... code) throws Exception {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            shorts(body, 0x21, type("Assembled"), type("java/lang/Object"), 0, 0, 1);
            shorts(body, 9, text("run"), text("()Ljava/lang/Object;"), 1);
            shorts(body, text("Code"), 0, 12 + code.length, 2, 0, 0, code.length);
            for (int b : code) body.write(b);
            shorts(body, 0, 0, 1, text("BootstrapMethods"), 0, 2 + bootstraps.size(), bootstrapCount);
            bootstraps.writeTo(body);

            ByteArrayOutputStream file = new ByteArrayOutputStream();
            shorts(file, 0xCAFE, 0xBABE, 0, 61, poolSize);
            pool.writeTo(file);
            body.writeTo(file);
            Lookup hidden = MethodHandles.lookup().defineHiddenClass(file.toByteArray(), true);
            return hidden.findStatic(hidden.lookupClass(), "run", methodType(Object.class));
        }
    }

    static final int ITSELF = -1;

    interface Recipe { MethodHandle assemble(Assembler a) throws Exception; }

    static String outcome(MethodHandle run) {
        try {
            return String.valueOf((Object) run.invokeExact());
        } catch (Throwable e) {
            return e.getClass().getSimpleName();
        }
    }

    // The second run shows what was remembered from the first.
    static void runTwice(Recipe recipe) throws Exception {
        calls = 0;
        MethodHandle run = recipe.assemble(new Assembler());
        System.out.println(outcome(run) + ", " + outcome(run) + ", bootstraps: " + calls);
    }

    public static void main(String[] args) throws Exception {
        runTwice(a -> a.load(a.constant("list", a.integer(-5), a.type("[I"), a.entry(16, a.text("(J)V")))));
        // expect: [-5, class [I, (long)void], [-5, class [I, (long)void], bootstraps: 1
        runTwice(a -> a.load(a.constant("nothing"))); // expect: null, null, bootstraps: 1
        runTwice(a -> a.load(a.constant("list", a.constant("nothing")))); // expect: [null], [null], bootstraps: 2
        runTwice(a -> a.load(a.constant("list", a.constant("array")))); // expect: [[1, 2]], [[1, 2]], bootstraps: 2
        runTwice(a -> a.load(a.constant("list", a.dynamic(17, "wide", "J"))));
        // expect: [1099511627776], [1099511627776], bootstraps: 2
        runTwice(a -> a.load(a.constant("list", ITSELF)));
        // expect: StackOverflowError, StackOverflowError, bootstraps: 0
        runTwice(a -> a.load(a.constant("exception")));
        // expect: BootstrapMethodError, BootstrapMethodError, bootstraps: 1
        runTwice(a -> a.load(a.constant("error")));
        // expect: AssertionError, AssertionError, bootstraps: 2
        runTwice(a -> a.load(a.constant("list", a.type("Missing"))));
        // expect: NoClassDefFoundError, NoClassDefFoundError, bootstraps: 0
        runTwice(a -> a.load(a.staticHandle("missing", "()V")));
        // expect: NoSuchMethodError, NoSuchMethodError, bootstraps: 0
        runTwice(a -> a.load(a.entry(16, a.text("(Ljava/lang/AbstractStringBuilder;)V"))));
        // expect: IllegalAccessError, IllegalAccessError, bootstraps: 0
        runTwice(a -> a.callSite("site")); // expect: 1, 1, bootstraps: 1
        runTwice(a -> a.callSite("nothing"));
        // expect: BootstrapMethodError, BootstrapMethodError, bootstraps: 1
        runTwice(a -> a.callSite("exception"));
        // expect: BootstrapMethodError, BootstrapMethodError, bootstraps: 1
    }
}
