// A plug-in is loaded, compiled and dropped. One instance keeps it alive; then nothing does:
// ./dev run -Xbatch -Xlog:class+unload,gc+metaspace,codecache+sweep samples/Unloading.java
import java.util.function.IntUnaryOperator;

public class Unloading {
    public static class Plugin implements IntUnaryOperator {
        public int applyAsInt(int value) {
            return value + 1;
        }
    }

    // Defines its own copy of the class above.
    static class PluginLoader extends ClassLoader {
        Class<?> load() throws Exception {
            byte[] bytes = getResourceAsStream("Unloading$Plugin.class").readAllBytes();
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static IntUnaryOperator plugin;

    static int callPlugin(int value) {
        return plugin.applyAsInt(value);
    }

    public static void main(String[] args) throws Exception {
        plugin = (IntUnaryOperator) new PluginLoader().load().getConstructor().newInstance();
        for (int i = 0; i < 5000; i++) {
            callPlugin(i);
        }
        System.gc();
        System.out.println("the instance kept its class"); // expect: the instance kept its class
        plugin = null;
        System.gc();
        System.out.println("done"); // expect: done
    }
}
