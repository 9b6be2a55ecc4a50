// The process grows by 100 MB while the Java heap stays flat. Find out why:
//   ./dev run -XX:+PrintNMTStatistics samples/NativeLeak.java
// With the argument "slowly" it takes 100 seconds, which leaves time for jcmd.
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

public class NativeLeak {
    static final int MEGABYTE = 1024 * 1024;
    static final Map<Integer, ByteBuffer> openConnections = new HashMap<>();

    static void serve(int connection) {
        // The heap holds only a small object. The megabyte comes from malloc, and lives as long as it does.
        ByteBuffer buffer = ByteBuffer.allocateDirect(MEGABYTE);
        openConnections.put(connection, buffer);
        buffer.putInt(connection);
        // The leak: the connection is finished, and nothing removes it from the map.
    }

    public static void main(String[] args) throws InterruptedException {
        for (int connection = 0; connection < 100; connection++) {
            serve(connection);
            Thread.sleep(args.length > 0 ? 1000 : 0);
        }
        Runtime runtime = Runtime.getRuntime();
        boolean heapIsSmall = runtime.totalMemory() - runtime.freeMemory() < 16 * MEGABYTE;
        System.out.println("The heap is small: " + heapIsSmall); // expect: The heap is small: true
    }
}
