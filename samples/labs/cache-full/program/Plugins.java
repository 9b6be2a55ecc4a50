// A server that loads plug-ins. It fills the code cache with small ones, drops most of them, and then
// needs room for large ones.
// Arguments: the KB to fill if the cache is too large to fill, N to keep one small plug-in in N, and the favourites.
import cortado.VM;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

public class Plugins {
    static final int LARGE_PLUGINS = 3;
    static final int REQUESTS = 4000;
    static final int LARGEST_TO_FILL = 4 << 20;
    static final int[] DATA = new int[32];

    /** Each copy of a plug-in's class puts its instance here. */
    static Plugin newest;

    /** Defines a class once more. To the VM, the copy's method is a new one. */
    static Plugin load(byte[] classFile) throws IllegalAccessException {
        MethodHandles.lookup().defineHiddenClass(classFile, true);
        return newest;
    }

    static byte[] classFile(Class<?> plugin) throws Exception {
        try (InputStream in = plugin.getResourceAsStream(plugin.getName().concat(".class"))) {
            return in.readAllBytes();
        }
    }

    static List<Plugin> fill(long capacity) throws Exception {
        byte[] small = classFile(Small.class);
        List<Plugin> plugins = new ArrayList<>();
        do {
            Plugin plugin = load(small);
            plugin.serve(DATA);
            VM.compile(plugin.getClass(), "serve");
            plugins.add(plugin);
        } while (hasRoomForAnother(plugins.size(), capacity));
        return plugins;
    }

    static boolean hasRoomForAnother(int count, long capacity) {
        long used = VM.codeCacheUsed();
        return used > 0 && used + used / count <= capacity;
    }

    /** Returns the plug-ins that are kept. The code of the others has been freed by then. */
    static List<Plugin> thinOut(List<Plugin> plugins, int oneIn) {
        List<Plugin> kept = new ArrayList<>();
        for (int i = 0; i < plugins.size(); i++) {
            if (i % oneIn == 0 || i == plugins.size() - 1) {
                kept.add(plugins.get(i));
            } else {
                VM.invalidate(plugins.get(i).getClass(), "serve");
            }
        }
        for (int sweep = 0; sweep < 3; sweep++) {
            VM.sweep();
        }
        return kept;
    }

    /** From here on only the favourites and the large plug-ins are called. */
    static void serveRequests(List<Plugin> favourites) throws Exception {
        byte[] large = classFile(Large.class);
        List<Plugin> busy = new ArrayList<>(favourites);
        for (int i = 0; i < LARGE_PLUGINS; i++) {
            busy.add(load(large));
        }
        Plugin[] plugins = busy.toArray(new Plugin[0]);
        for (int request = 0; request < REQUESTS; request++) {
            for (Plugin plugin : plugins) {
                plugin.serve(DATA);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        long capacity = VM.codeCacheCapacity();
        VM.markStart();
        List<Plugin> plugins = fill(capacity <= LARGEST_TO_FILL ? capacity : 1024 * Long.parseLong(args[0]));
        List<Plugin> kept = thinOut(plugins, Integer.parseInt(args[1]));
        serveRequests(kept.subList(0, Math.min(kept.size(), Integer.parseInt(args[2]))));
    }
}
