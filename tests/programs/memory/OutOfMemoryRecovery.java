// OutOfMemoryError from filling the heap and from huge arrays; soft references are cleared first.
// flags: -Xmx32m
// skip none: it needs a collection
import java.lang.ref.SoftReference;
import java.util.*;

public class OutOfMemoryRecovery {
    static List<long[]> hoard;

    public static void main(String[] args) {
        for (int round = 0; round < 3; round++) {
            SoftReference<byte[]> soft = new SoftReference<>(new byte[1 << 20]);
            hoard = new ArrayList<>(10000);
            try { while (true) hoard.add(new long[8192]); }
            catch (OutOfMemoryError e) {
                int megabytes = hoard.size() / 16;
                hoard = null;
                System.out.println(e + " " + (megabytes >= 12 && megabytes <= 32) + " " + (soft.get() == null));
                // expect: java.lang.OutOfMemoryError: Java heap space true true
                // expect: java.lang.OutOfMemoryError: Java heap space true true
                // expect: java.lang.OutOfMemoryError: Java heap space true true
            }
        }
        for (int n : new int[] {100_000_000, 1 << 29, Integer.MAX_VALUE}) {
            try { System.out.println(new long[n].length); } catch (OutOfMemoryError e) { System.out.println(n + " " + e.getClass()); }
            // expect: 100000000 class java.lang.OutOfMemoryError
            // expect: 536870912 class java.lang.OutOfMemoryError
            // expect: 2147483647 class java.lang.OutOfMemoryError
        }
        int[] big = new int[2_000_000];
        for (int i = 0; i < big.length; i += 1000) big[i] += i;
        System.out.println(Arrays.hashCode(big)); // expect: -1688394175
    }
}
