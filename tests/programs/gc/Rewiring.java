// Threads move the only reference to an object from shelf to shelf, in every way that Java has, while the
// concurrent collector marks. The shelves form one long chain, so some are black while others are still white.
// Arguments choose among the ways; tests/gc/collectors-test shows that each loses objects without the barrier.
// flags: -XX:Collector=concurrent -Xmx16m
// flags concurrent: -XX:+ConcurrentGCALot
// flags java: -XX:+IgnoreUnrecognizedVMOptions -Xmn2m
// flags gc-stress: -XX:GCALotInterval=20000
// skip none: it waits for collections
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;

public class Rewiring {
    static final int THREADS = 3, SHELVES = 900, ROW = 2, COLLECTIONS = 8;
    static final int ITEMS = SHELVES * (2 + ROW);
    static final VarHandle SHARED = handleOf("shared");

    enum Way { FIELD, ELEMENT, ARRAYCOPY, CLONE, VAR_HANDLE, JNI_FIELD, JNI_ELEMENT, WEAK, JNI_WEAK, INTERN }

    /** If its memory is freed and used again, its number and its seal no longer agree. */
    static final class Item implements Cloneable {
        final int number;
        final long[] seal;

        Item(int number) {
            this.number = number;
            seal = new long[] {~number};
        }

        Item checked() {
            if (seal.length != 1 || seal[0] != ~number) throw new AssertionError("an item is damaged");
            return this;
        }

        Item copy() {
            try {
                return (Item) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** Any thread may exchange {@code shared}. The rest belongs to one thread. */
    static final class Shelf {
        Shelf next;
        Item item, shared, revived;
        Item[] row = new Item[ROW];
        WeakReference<Item> weak;
        long weakGlobal;
        String name;
    }

    static native void swapItems(Shelf a, Shelf b);
    static native void swapElements(Item[] a, Item[] b);
    static native long newWeakGlobal(Item item);
    static native Item takeWeakGlobal(long weak);

    static final class Worker extends Thread {
        final int index;
        final Way[] ways;
        final Random random;
        // The walkers go round the chain. An array of shelves would let the marker reach them all at once.
        Shelf near, far;
        Item inHand;
        Object garbage;

        Worker(int index, Way[] ways, Shelf first) {
            this.index = index;
            this.ways = ways;
            random = new Random(index);
            near = skip(first, index);
            far = skip(near, SHELVES / 2);
            inHand = new Item(ITEMS + index);
        }

        @Override
        public void run() {
            for (int collections = 0; collections < COLLECTIONS; collections++) {
                // It is cleared by the first collection that starts after this.
                WeakReference<Object> canary = new WeakReference<>(new Object());
                while (!canary.refersTo(null)) {
                    near = skip(near, THREADS);
                    far = skip(far, THREADS * random.nextInt(3));
                    rewire(ways[random.nextInt(ways.length)], near, far);
                    garbage = new long[64];
                }
            }
        }

        void rewire(Way way, Shelf a, Shelf b) {
            switch (way) {
                case FIELD -> {
                    Item held = a.item;
                    a.item = b.item;
                    b.item = held;
                }
                case ELEMENT -> {
                    Item held = a.row[1];
                    a.row[1] = b.row[1];
                    b.row[1] = held;
                }
                case ARRAYCOPY -> {
                    Item[] held = Arrays.copyOf(a.row, ROW);
                    System.arraycopy(b.row, 0, a.row, 0, ROW);
                    System.arraycopy(held, 0, b.row, 0, ROW);
                }
                case CLONE -> {
                    a.row = a.row.clone();
                    b.item = b.item.copy();
                }
                case VAR_HANDLE -> {
                    Shelf anyones = skip(a, random.nextInt(THREADS));
                    inHand = (Item) SHARED.getAndSet(anyones, inHand);
                    Item seen = (Item) SHARED.getVolatile(b);
                    if (SHARED.compareAndSet(b, seen, inHand)) inHand = seen;
                }
                case JNI_FIELD -> swapItems(a, b);
                case JNI_ELEMENT -> swapElements(a.row, b.row);
                case WEAK -> {
                    if (a.weak != null) revive(a.weak.get(), b);
                    a.weak = new WeakReference<>(new Item(-1));
                }
                case JNI_WEAK -> {
                    if (a.weakGlobal != 0) revive(takeWeakGlobal(a.weakGlobal), b);
                    a.weakGlobal = newWeakGlobal(new Item(-1));
                }
                // The table of strings is weak, and may still have this one from an earlier round.
                case INTERN -> b.name = "shelf ".concat(Integer.toString(random.nextInt(SHELVES))).intern();
            }
        }

        static void revive(Item item, Shelf shelf) {
            if (item != null) shelf.revived = item.checked();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.loadLibrary("Rewiring");
        Way[] ways = args.length == 0 ? Way.values() : new Way[] {Way.valueOf(args[0])};
        Shelf first = ringOfShelves();
        Worker[] workers = new Worker[THREADS];
        for (int i = 0; i < THREADS; i++) workers[i] = new Worker(i, ways, first);
        for (Worker worker : workers) worker.start();

        BitSet found = new BitSet();
        for (Worker worker : workers) {
            worker.join();
            found.set(worker.inHand.checked().number);
        }
        Shelf shelf = first;
        for (int i = 0; i < SHELVES; i++, shelf = shelf.next) {
            found.set(shelf.item.checked().number);
            found.set(shelf.shared.checked().number);
            for (Item item : shelf.row) found.set(item.checked().number);
            if (shelf.revived != null) shelf.revived.checked();
            if (shelf.name != null && shelf.name != new String(shelf.name).intern()) System.out.println("lost a name");
        }
        System.out.println(found.nextClearBit(0)); // expect: 3603
    }

    static Shelf ringOfShelves() {
        Shelf first = new Shelf();
        Shelf shelf = first;
        for (int number = 0; number < ITEMS; shelf = shelf.next) {
            shelf.item = new Item(number++);
            shelf.shared = new Item(number++);
            for (int i = 0; i < ROW; i++) shelf.row[i] = new Item(number++);
            shelf.next = number < ITEMS ? new Shelf() : first;
        }
        return first;
    }

    static Shelf skip(Shelf shelf, int count) {
        for (int i = 0; i < count; i++) shelf = shelf.next;
        return shelf;
    }

    static VarHandle handleOf(String field) {
        try {
            return MethodHandles.lookup().findVarHandle(Shelf.class, field, Item.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
