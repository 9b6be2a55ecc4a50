// A weak reference follows a live object, and lets go of a dead one. A finalizer revives its own.
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

public class Weak {
    static final Semaphore finalized = new Semaphore(0);
    static Node revived;

    static final class Dying {
        Node list = new Node(1, new Node(2, null));

        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            revived = list;
            finalized.release();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Node alive = new Node(1, null);
        WeakReference<Node> toAlive = new WeakReference<>(alive);
        WeakReference<Node> toDead = new WeakReference<>(new Node(2, null));
        new Dying();
        System.gc();
        Check.that(toAlive.get() == alive, "a weak reference has lost a live object");
        Check.that(toDead.get() == null, "a weak reference has kept a dead object");
        finalized.acquire();
        System.gc();
        Check.that(revived.next.number == 2, "a revived object has lost what it refers to");
    }
}
