// Measures pauses under millions of small objects: accounts in a hash map, each with a short list of its latest entries.
// flags: -Xmx2g
// large: 8000000
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

public class Ledger {
    static final int ACCOUNTS = 1_500_000, KEPT = 4;

    record Entry(long amount, String memo, Entry older) {}

    static final class Account {
        Entry latest;
        int entries;
        long carried;

        /** A full list is folded into one sum, and dies. */
        long post(long amount) {
            if (entries == KEPT) {
                for (Entry entry = latest; entry != null; entry = entry.older()) carried += entry.amount();
                latest = null;
                entries = 0;
            }
            latest = new Entry(amount, "no. " + amount, latest);
            entries++;
            return carried + latest.memo().length();
        }
    }

    public static void main(String[] args) {
        int requests = Integer.parseInt(args[0]);
        SplittableRandom random = new SplittableRandom(5);
        Map<Integer, Account> accounts = new HashMap<>(2 * ACCOUNTS);
        for (int id = 0; id < ACCOUNTS; id++) {
            Account account = new Account();
            for (int i = 0; i <= id % KEPT; i++) account.post(random.nextInt(100_000));
            accounts.put(id, account);
        }

        long checksum = 0, worst = 0, last = System.nanoTime();
        for (int i = 0; i < requests; i++) {
            checksum = checksum * 31 + accounts.get(random.nextInt(ACCOUNTS)).post(random.nextInt(100_000));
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
