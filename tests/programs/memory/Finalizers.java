// Finalizers run once, even after resurrection, and between the clearing of weak and of phantom references.
// skip none: it needs a collection
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

public class Finalizers {
    static final AtomicInteger FINALIZED = new AtomicInteger();
    static volatile Phoenix risen;

    static class Phoenix {
        final StringBuilder payload = new StringBuilder("intact");

        @Override
        protected void finalize() {
            FINALIZED.incrementAndGet();
            risen = this;
        }
    }

    static class Counted implements Cloneable {
        Counted(boolean fail) { if (fail) throw new IllegalStateException(); }
        Object copy() throws CloneNotSupportedException { return clone(); }

        @Override
        protected void finalize() {
            FINALIZED.incrementAndGet();
            throw new RuntimeException("ignored by the finalizer thread");
        }
    }

    static class Heir extends Counted {
        Heir() { super(false); }
    }

    static void collectUntil(BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            System.gc();
            System.runFinalization();
            Thread.sleep(1);
        }
    }

    static void makeThreeFinalizable() throws CloneNotSupportedException {
        new Heir().copy();
        try {
            new Counted(true);
        } catch (IllegalStateException expected) {
            // Object's constructor has run, so the object is finalized all the same.
        }
    }

    public static void main(String[] args) throws Exception {
        Phoenix phoenix = new Phoenix();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> weak = new WeakReference<>(phoenix);
        PhantomReference<Object> phantom = new PhantomReference<>(phoenix, queue);
        phoenix = null;
        collectUntil(() -> risen != null);
        System.out.println(risen.payload + " " + weak.get() + " " + phantom.refersTo(risen));
        // expect: intact null true

        risen = null;
        collectUntil(() -> queue.poll() == phantom);
        System.out.println(FINALIZED.getAndSet(0) + " " + risen); // expect: 1 null

        makeThreeFinalizable();
        collectUntil(() -> FINALIZED.get() >= 3);
        System.out.println(FINALIZED); // expect: 3
    }
}
