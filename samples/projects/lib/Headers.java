// An identity hash and a lock are in an object's header, and must outlast a collection.
public class Headers {
    public static void main(String[] args) {
        Node hashed = new Node(1, null);
        Node locked = new Node(2, null);
        int hash = hashed.hashCode();
        synchronized (locked) {
            System.gc();
            System.gc();
            Check.that(Thread.holdsLock(locked), "the lock is gone");
        }
        Check.that(hashed.hashCode() == hash, "the hash has changed");
    }
}
