// Identity hashes and held monitors survive the objects being moved.
// flags: -Xmx32m
// skip none: it allocates more than its heap holds
import java.util.*;

public class MovedHeaders {
    static Object sink;

    static void churn() { for (int i = 0; i < 60000; i++) sink = new byte[800]; }
    static int lockAll(Object[] os, int i) {
        if (i == 100) { churn(); System.gc(); return 0; }
        synchronized (os[i]) { return lockAll(os, i + 1) + (Thread.holdsLock(os[i]) ? 1 : 0); }
    }

    public static void main(String[] args) {
        Object[] os = new Object[3000];
        int[] hashes = new int[os.length];
        Map<Object, Integer> index = new IdentityHashMap<>();
        for (int i = 0; i < os.length; i++) {
            os[i] = i % 3 == 0 ? new Object() : i % 3 == 1 ? new byte[i % 17] : new String("s");
            hashes[i] = System.identityHashCode(os[i]);
            index.put(os[i], i);
        }
        for (int round = 0; round < 4; round++) {
            int held = lockAll(os, 0), same = 0, still = 0;
            long found = 0;
            for (int i = 0; i < os.length; i++) {
                if (hashes[i] == System.identityHashCode(os[i])) same++;
                if (Thread.holdsLock(os[i])) still++;
                found += index.get(os[i]);
            }
            System.out.println(held + " " + still + " " + same + " " + found);
            // expect: 100 0 3000 4498500
            // expect: 100 0 3000 4498500
            // expect: 100 0 3000 4498500
            // expect: 100 0 3000 4498500
        }
        System.out.println(Arrays.stream(hashes).distinct().count() > 2900); // expect: true
    }
}
