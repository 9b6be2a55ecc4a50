// A cache that never forgets. Every request has a new key, so it only ever grows.
//   ./dev run -XX:+PrintLeakReport samples/leaks/StaticCache.java
// With the argument "forever" and -Xmx16m, it runs until the heap is full.
import java.util.HashMap;
import java.util.Map;

public class StaticCache {
    static final Map<Integer, byte[]> responses = new HashMap<>();
    static final byte[][] recentRequests = new byte[16][];

    static byte[] respond(int request) {
        // No leak: each request replaces an older one.
        recentRequests[request % recentRequests.length] = new byte[2000];
        // The leak: nothing is ever removed.
        return responses.computeIfAbsent(request, key -> new byte[500]);
    }

    public static void main(String[] args) {
        boolean forever = args.length > 0;
        for (int request = 0; forever || request < 10_000; request++) respond(request);
        System.out.println(responses.size()); // expect: 10000
    }
}
