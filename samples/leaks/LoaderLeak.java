// Each plug-in is dropped, but one of its objects stays registered, and with it its class and statics.
//   ./dev run -XX:+PrintLeakReport samples/leaks/LoaderLeak.java
import java.util.ArrayList;
import java.util.List;

public class LoaderLeak {
    static final List<Object> registry = new ArrayList<>();

    public static class Plugin {
        static final int[] table = new int[10_000];
    }

    static class PluginLoader extends ClassLoader {
        Class<?> load() throws Exception {
            byte[] bytes = getResourceAsStream("LoaderLeak$Plugin.class").readAllBytes();
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 200; i++) {
            registry.add(new PluginLoader().load().getConstructor().newInstance());
        }
        System.out.println(registry.size()); // expect: 200
    }
}
