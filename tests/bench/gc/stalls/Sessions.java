// Measures pauses under a least-recently-used cache of small objects: one long linked list, in no order of address.
// flags: -Xmx2g
// large: 16000000
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;

public class Sessions {
    static final int CAPACITY = 2_500_000, USERS = 8_000_000;

    record Session(String token, long[] visits) {}

    public static void main(String[] args) {
        int requests = Integer.parseInt(args[0]);
        SplittableRandom random = new SplittableRandom(3);
        Map<Integer, Session> sessions = new LinkedHashMap<>(2 * CAPACITY, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, Session> eldest) {
                return size() > CAPACITY;
            }
        };
        for (int user = 0; user < CAPACITY; user++) sessions.put(user, new Session("user " + user, new long[2]));

        long checksum = 0, worst = 0, last = System.nanoTime();
        for (int i = 0; i < requests; i++) {
            Session session = sessions.computeIfAbsent(random.nextInt(USERS), user -> new Session("user " + user, new long[2]));
            checksum = checksum * 31 + session.token().length() + session.visits()[i % 2]++;
            if (i % 16 == 0) {
                long now = System.nanoTime();
                worst = Math.max(worst, now - last);
                last = now;
            }
        }
        System.out.println(checksum);
        System.err.println("worst stall: " + worst / 1_000 + " us");
    }
}
