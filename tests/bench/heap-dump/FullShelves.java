// Fills the heap with this many megabytes in one of two ways, and prints the milliseconds that a dump takes.
// objects: 500 objects
// arrays: 500 arrays
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

public class FullShelves {
    record Node(long id, Node next, String name) {}

    static final Object[] shelves = new Object[1 << 16];

    public static void main(String[] args) throws Exception {
        long bytes = Long.parseLong(args[0]) << 20;
        int perShelf = (int) (bytes / shelves.length);
        for (int i = 0; i < shelves.length; i++) {
            Node list = null;
            // A node has 24 bytes here and 32 on HotSpot. Both get the same number.
            for (int left = args[1].equals("objects") ? perShelf / 24 : 0; left > 0; left--) list = new Node(left, list, "node");
            shelves[i] = list != null ? list : i % 2 == 0 ? new byte[perShelf] : new int[perShelf / 4];
        }
        System.gc();
        var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        Path folder = Files.createTempDirectory("cortado-dump");
        Path file = folder.resolve("heap.hprof");
        long start = System.nanoTime();
        bean.dumpHeap(file.toString(), true);
        System.out.println((System.nanoTime() - start) / 1e6 + " " + Files.size(file));
        Files.delete(file);
        Files.delete(folder);
    }
}
