// Finding, defining and binding classes from C.
import java.util.concurrent.Callable;

public class JniClasses {
    static class Plugin {}

    static native Class<?> find(String name);
    static native Class<?> define(ClassLoader loader, byte[] file);
    static native Module moduleOf(Class<?> type);
    static native boolean assignable(Class<?> from, Class<?> to);
    static native void bind(boolean bound);
    static native int answer();
    static native void store(Object[] array, Object value);

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniClasses");
        show(() -> find("JniClasses$Plugin")); // expect: class JniClasses$Plugin
        show(() -> find("[[Ljava/lang/String;")); // expect: class [[Ljava.lang.String;
        show(() -> find("Ljava/lang/String;")); // expect: class java.lang.String
        show(() -> find("java.lang.String")); // expect: java.lang.NoClassDefFoundError: java.lang.String
        show(() -> find("I")); // expect: java.lang.NoClassDefFoundError: I
        show(() -> find("[")); // expect: java.lang.NoClassDefFoundError: [

        byte[] file = JniClasses.class.getResourceAsStream("JniClasses$Plugin.class").readAllBytes();
        ClassLoader loader = new ClassLoader() {};
        show(() -> define(loader, file).getClassLoader() == loader); // expect: true
        show(() -> define(loader, new byte[2])); // expect: java.lang.ClassFormatError: Truncated class file
        show(() -> moduleOf(int[].class)); // expect: module java.base
        show(() -> assignable(String[].class, Object[].class) + " " + assignable(int.class, Object.class));
        // expect: true false

        bind(true);
        show(JniClasses::answer); // expect: 42
        bind(false);
        show(JniClasses::answer); // expect: java.lang.UnsatisfiedLinkError: 'int JniClasses.answer()'
        show(() -> { store(new String[2][], 7); return "stored"; });
        // expect: java.lang.ArrayStoreException: type mismatch: can not store java.lang.Integer to java.lang.String[1][]
    }
}
