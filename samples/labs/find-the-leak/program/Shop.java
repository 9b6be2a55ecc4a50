// Sends a day's traffic to the Server, round after round, and measures the live heap after each.
// Arguments: the rounds, and a number from which the traffic is made. Marking uses the original of this file.
import cortado.VM;
import java.util.Random;

public class Shop {
    static final int REQUESTS_PER_ROUND = 120;

    static final Server SERVER = new Server();

    final int troubledKind;
    final int popularShelf;
    final int failureGap;
    final int payloadSize;
    int nextId = 1000;
    long checksum;

    Shop(long traffic) {
        Random random = new Random(traffic);
        troubledKind = random.nextInt(400) / 100;
        popularShelf = random.nextInt(3);
        failureGap = 2 + random.nextInt(2);
        payloadSize = 8 * (40 + random.nextInt(40));
    }

    String send(int kind, boolean goesWell) {
        int id = nextId++;
        return switch (kind) {
            case 0 -> SERVER.logIn(id, payloadSize, goesWell);
            case 1 -> SERVER.upload(id, payloadSize, goesWell);
            case 2 -> SERVER.order(id, payloadSize, goesWell);
            default -> SERVER.search(id, payloadSize, goesWell);
        };
    }

    String browse(int item) {
        return switch (popularShelf) {
            case 0 -> SERVER.page(item);
            case 1 -> SERVER.thumbnail(item);
            default -> SERVER.review(item);
        };
    }

    void runRound(int round) {
        for (int i = 0; i < REQUESTS_PER_ROUND; i++) {
            int kind = i % 4;
            boolean goesWell = kind != troubledKind || i / 4 % failureGap != 0;
            checksum = 31 * checksum + send(kind, goesWell).hashCode();
            checksum = 31 * checksum + browse(1000 + 20 * round + i % 80).hashCode();
        }
    }

    public static void main(String[] args) {
        long[] live = new long[Integer.parseInt(args[0])];
        Shop shop = new Shop(Long.parseLong(args[1]));
        liveBytes(); // The first call links, which allocates.
        VM.markStart();
        for (int round = 0; round < live.length; round++) {
            shop.runRound(round);
            VM.collect();
            live[round] = liveBytes();
        }
        VM.postTotals();
        System.out.append("Checksum of all replies: ").println(shop.checksum);
        for (long bytes : live) {
            System.err.append("Live bytes after a round: ").println(bytes);
        }
    }

    static long liveBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
