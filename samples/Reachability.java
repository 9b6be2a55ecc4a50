// An object lives while a strong reference leads to it. A weak reference does not count.
// Run it with: ./dev run samples/Reachability.java
// skip none: it needs a collection
import java.lang.ref.WeakReference;

public class Reachability {
    static Object strong = new StringBuilder("alive");

    public static void main(String[] args) {
        WeakReference<Object> weak = new WeakReference<>(strong);
        System.gc();
        System.out.println(weak.get()); // expect: alive

        strong = null;
        System.gc();
        System.out.println(weak.get()); // expect: null
    }
}
