// A heap that is large enough for several threads to share its collections keeps every object, and frees the rest.
// collector: generational
// flags: -Xmx512m -Xmn32m -XX:ParallelGCThreads=4
// flags cortado: -XX:+VerifyAfterGC
// skip seeded: one thread does all the work there
// skip gc-stress: the heap is too large for it
import java.lang.invoke.MethodHandles;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.SplittableRandom;

public class SharedPauses {
    static final int NODES = 500_000, WATCHED = 20_000;

    /** Many nodes refer to each one, so two threads often reach it at once. */
    static final class Node {
        final int number;
        Node link;
        int linked;
        long[] seal;
        WeakReference<Object> watch;

        Node(int number) {
            this.number = number;
        }

        void reseal(int length) {
            seal = new long[length];
            seal[length - 1] = ~number;
        }

        boolean isWhole() {
            return seal[seal.length - 1] == ~number && link.number == linked;
        }
    }

    public static class Guest {}

    public static void main(String[] args) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Node[] nodes = new Node[NODES];
        for (int i = 0; i < NODES; i++) nodes[i] = new Node(i);
        for (int i = 0; i < NODES; i++) nodes[i].reseal(8);
        Object guest = newGuest();
        WeakReference<Class<?>> kept = new WeakReference<>(guest.getClass());
        WeakReference<Class<?>> dropped = new WeakReference<>(newGuest().getClass());

        for (int round = 0; round < 4; round++) {
            // The new seals dirty nearly every card, and some are longer than a thread's piece of the heap.
            for (Node node : nodes) {
                node.link = nodes[node.linked = random.nextInt(NODES)];
                if (random.nextBoolean()) node.reseal(node.number % 100_000 == 0 ? 400_000 : 1 + random.nextInt(40));
            }
            for (int i = 0; i < WATCHED; i++) {
                WeakReference<Object> watch = new WeakReference<>(i % 2 == 0 ? nodes[i] : new Object(), queue);
                for (int holder = i; holder < NODES; holder += WATCHED) nodes[holder].watch = watch;
            }
            System.gc();
            for (int i = 0; i < WATCHED / 2; i++) queue.remove();
            for (Node node : nodes) {
                int watched = node.number % WATCHED;
                if (!node.isWhole() || node.watch.get() != (watched % 2 == 0 ? nodes[watched] : null)) {
                    throw new AssertionError("node " + node.number + " is damaged in round " + round);
                }
            }
        }
        System.out.println(queue.poll()); // expect: null
        System.out.println(kept.get() == guest.getClass()); // expect: true
        System.out.println(dropped.get()); // expect: null
    }

    /** Only this object keeps its class alive. */
    static Object newGuest() throws Exception {
        byte[] bytes = SharedPauses.class.getResourceAsStream("SharedPauses$Guest.class").readAllBytes();
        return MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass().getConstructor().newInstance();
    }
}
