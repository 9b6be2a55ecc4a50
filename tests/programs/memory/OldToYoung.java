// Young objects reachable only from old ones, stored by field, static, array, arraycopy and atomics.
// flags: -Xmx32m
// flags gc-stress: -XX:GCALotInterval=5000
// skip none: it allocates more than its heap holds
import java.util.concurrent.atomic.*;

public class OldToYoung {
    record Box(long v) {}
    static class Holder { Box box; }
    static Box global;
    static Object sink;

    public static void main(String[] args) {
        int n = 2000;
        Holder[] holders = new Holder[n];
        for (int i = 0; i < n; i++) holders[i] = new Holder();
        Box[] stored = new Box[n], copied = new Box[n];
        AtomicReferenceArray<Box> atomics = new AtomicReferenceArray<>(n);
        AtomicReference<Box> single = new AtomicReference<>();
        System.gc();
        for (int round = 1; round <= 8; round++) {
            for (int i = round % 3; i < n; i += 3) {
                holders[i].box = new Box(round * i);
                stored[i] = new Box(round + i);
                System.arraycopy(new Box[] {new Box(round ^ i)}, 0, copied, i, 1);
                atomics.compareAndSet(i, atomics.get(i), new Box(round - i));
            }
            global = new Box(round);
            single.getAndSet(new Box(-round));
            for (int i = 0; i < 40000; i++) sink = new long[100];
            long h = 0;
            for (int i = 0; i < n; i++)
                if (stored[i] != null) h = h * 33 + holders[i].box.v() + stored[i].v() * 3 + copied[i].v() * 5 + atomics.get(i).v() * 7;
            System.out.println(h + " " + global + " " + single);
            // expect: 8253729959989059865 Box[v=1] Box[v=-1]
            // expect: 6715566614554994730 Box[v=2] Box[v=-2]
            // expect: -4679925666103868797 Box[v=3] Box[v=-3]
            // expect: 5533906680036099174 Box[v=4] Box[v=-4]
            // expect: -4136525453940960613 Box[v=5] Box[v=-5]
            // expect: -6114109120369174997 Box[v=6] Box[v=-6]
            // expect: -4707780180607335134 Box[v=7] Box[v=-7]
            // expect: -5245607082990788393 Box[v=8] Box[v=-8]
        }
    }
}
