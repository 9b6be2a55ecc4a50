// Each of these keeps a class and its loader alive, and one collection after it lets go they are gone.
// skip none: it needs a collection
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

public class WhatKeepsAClass {
    public static class Plugin {
        static final Object OWN = new Plugin();

        public static void fail() { throw new IllegalStateException(); }

        public static Supplier<String> lambda() { return () -> "lambda of " + Plugin.class.getName(); }

        public static StackWalker.StackFrame frame() {
            return StackWalker.getInstance().walk(frames -> frames.findFirst().get());
        }
    }

    public static class Base {}

    public static class Derived extends Base {}

    public static class Lone {
        static final String TEXT = "constant " + Lone.class.isHidden();
    }

    public static class Finalized {
        public static Consumer<Object> rescuer;

        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() { rescuer.accept(this); }
    }

    static byte[] bytesOf(String name) throws java.io.IOException {
        try (var in = WhatKeepsAClass.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        }
    }

    static class Loader extends ClassLoader {
        // Not the parent, so that nothing in the heap leads from this loader to that one.
        WeakReference<ClassLoader> baseLoader;

        Loader() { super(null); }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (baseLoader != null && name.endsWith("Base")) return baseLoader.get().loadClass(name);
            try {
                byte[] bytes = bytesOf(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (java.io.IOException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    interface Holder {
        Object make(Class<?> plugin) throws Throwable;
    }

    static volatile Object held;

    static Class<?> fresh(String name) throws ClassNotFoundException {
        return new Loader().loadClass("WhatKeepsAClass$" + name);
    }

    static WeakReference<Class<?>> hold(Class<?> type, Holder holder) throws Throwable {
        held = holder.make(type);
        return new WeakReference<>(type);
    }

    static String fate(WeakReference<?> reference) {
        System.gc();
        return reference.get() == null ? "gone" : "alive";
    }

    static void check(String what, WeakReference<Class<?>> type, Supplier<Object> use) {
        String before = fate(type);
        Object result = use.get();
        held = null;
        System.out.println(what + ": " + before + ", " + fate(type) + (result == null ? "" : "; " + result));
    }

    static void check(String what, String name, Holder holder) throws Throwable {
        check(what, hold(fresh(name), holder), () -> null);
    }

    static Throwable thrownBy(Class<?> plugin) throws Exception {
        try {
            plugin.getMethod("fail").invoke(null);
            throw new AssertionError();
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    static Class<?> subclassInOtherLoader(Class<?> base) throws Exception {
        Loader loader = new Loader();
        loader.baseLoader = new WeakReference<>(base.getClassLoader());
        return loader.loadClass("WhatKeepsAClass$Derived");
    }

    static Class<?> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
        return MethodHandles.lookup().defineHiddenClass(bytesOf("WhatKeepsAClass$Lone"), true, options).lookupClass();
    }

    // The receiver is never used again, so only the frame remains.
    static void frame() throws Throwable {
        Semaphore entered = new Semaphore(0);
        Semaphore exit = new Semaphore(0);
        WeakReference<Class<?>> type = hold(fresh("Sleeper"), sleeper -> sleeper.getConstructor().newInstance());
        Thread thread = new Thread(() -> take().accept(entered, exit));
        thread.start();
        entered.acquire();
        String before = fate(type);
        exit.release();
        thread.join();
        System.out.println("frame: " + before + ", " + fate(type));
    }

    @SuppressWarnings("unchecked")
    static BiConsumer<Semaphore, Semaphore> take() {
        Object sleeper = held;
        held = null;
        return (BiConsumer<Semaphore, Semaphore>) sleeper;
    }

    public static class Sleeper implements BiConsumer<Semaphore, Semaphore> {
        public void accept(Semaphore entered, Semaphore exit) {
            entered.release();
            exit.acquireUninterruptibly();
        }
    }

    static void resurrection() throws Throwable {
        Semaphore rescued = new Semaphore(0);
        Consumer<Object> rescuer = object -> {
            held = object;
            rescued.release();
        };
        hold(fresh("Finalized"), type -> {
            type.getField("rescuer").set(null, rescuer);
            type.getConstructor().newInstance();
            return null;
        });
        System.gc();
        rescued.acquire();
        System.gc();
        System.out.println("finalizer: " + held.getClass().getDeclaredMethods()[0].getName());
    }

    public static void main(String[] args) throws Throwable {
        check("nothing", "Plugin", plugin -> null); // expect: nothing: gone, gone
        check("own static", "Plugin", plugin -> { // expect: own static: gone, gone
            Class.forName(plugin.getName(), true, plugin.getClassLoader());
            return null;
        });
        check("mirror", "Plugin", plugin -> plugin); // expect: mirror: alive, gone
        check("loader", "Plugin", Class::getClassLoader); // expect: loader: alive, gone
        check("instance", "Plugin", plugin -> plugin.getConstructor().newInstance()); // expect: instance: alive, gone
        check("array", "Plugin", plugin -> Array.newInstance(plugin, 0, 0)); // expect: array: alive, gone
        check("method", "Plugin", plugin -> plugin.getMethod("fail")); // expect: method: alive, gone
        check("module", "Plugin", Class::getModule); // expect: module: alive, gone
        check("subclass", "Base", WhatKeepsAClass::subclassInOtherLoader); // expect: subclass: alive, gone
        check("proxy", "Plugin", plugin -> // expect: proxy: alive, gone
            Proxy.newProxyInstance(plugin.getClassLoader(), new Class<?>[] {Runnable.class}, (p, m, a) -> null));
        check("handle", "Plugin", plugin -> // expect: handle: alive, gone
            MethodHandles.publicLookup().findStatic(plugin, "fail", MethodType.methodType(void.class)));

        // expect: lambda: alive, gone; lambda of WhatKeepsAClass$Plugin
        check("lambda", hold(fresh("Plugin"), plugin -> plugin.getMethod("lambda").invoke(null)),
            () -> ((Supplier<?>) held).get());
        // expect: backtrace: alive, gone; fail
        check("backtrace", hold(fresh("Plugin"), WhatKeepsAClass::thrownBy),
            () -> ((Throwable) held).getStackTrace()[0].getMethodName());
        // expect: stack frame: alive, gone; frame
        check("stack frame", hold(fresh("Plugin"), plugin -> plugin.getMethod("frame").invoke(null)),
            () -> ((StackWalker.StackFrame) held).getMethodName());
        frame(); // expect: frame: alive, gone

        check("hidden", hold(hidden(), type -> type), () -> null); // expect: hidden: alive, gone
        // expect: hidden array: alive, gone
        check("hidden array", hold(hidden(), type -> Array.newInstance(type, 1)), () -> null);
        // expect: strong hidden: alive, alive
        check("strong hidden", hold(hidden(MethodHandles.Lookup.ClassOption.STRONG), type -> type), () -> null);

        resurrection(); // expect: finalizer: finalize

        var bean = ManagementFactory.getClassLoadingMXBean();
        System.out.println(bean.getUnloadedClassCount() >= 17); // expect: true
    }
}
