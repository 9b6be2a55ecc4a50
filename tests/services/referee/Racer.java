// Hides objects from a concurrent marker, through five cycles. The argument says how.
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;

public class Racer {
    static final class Shelf {
        Shelf next;
        Object item = new int[1];
    }

    static Object garbage;

    public static void main(String[] args) {
        boolean isWeak = args[0].equals("weak");
        Shelf first = new Shelf();
        Shelf last = first;
        for (int i = 0; i < 2000; i++) last = last.next = new Shelf();
        last.next = first;
        ArrayDeque<WeakReference<Object>> recent = new ArrayDeque<>();
        Shelf near = first, far = first;
        for (int cycles = 0; cycles < 5; cycles++) {
            WeakReference<Object> canary = new WeakReference<>(new Object());
            for (int step = 0; !canary.refersTo(null); step++) {
                near = near.next;
                far = far.next.next.next;
                if (isWeak) {
                    Object revived = recent.size() > 200 ? recent.remove().get() : null;
                    if (revived != null) near.item = revived;
                    recent.add(new WeakReference<>(new int[1]));
                } else if (far.item != null && near.item == null) {
                    near.item = far.item;
                    far.item = null;
                } else if (step % 2 == 0) {
                    near.item = null;
                } else {
                    far.item = new int[1];
                }
                garbage = new long[16];
            }
        }
        System.out.println("done");
    }
}
