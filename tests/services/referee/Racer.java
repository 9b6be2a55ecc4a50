// Hides objects from a concurrent marker, through five cycles. A new box is born black, so whatever
// is moved into one must be marked in some other way. The argument says where that comes from.
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;

public class Racer {
    static final class Shelf {
        Shelf next;
        Box box = new Box(new int[1]);
    }

    static final class Box {
        Object item;

        Box(Object item) {
            this.item = item; // line: fills-box
        }
    }

    static Object garbage;

    public static void main(String[] args) {
        boolean isWeak = args[0].equals("weak");
        Shelf first = new Shelf();
        Shelf shelf = first;
        for (int i = 0; i < 2002; i++) shelf = shelf.next = new Shelf();
        shelf.next = first;
        ArrayDeque<WeakReference<Object>> recent = new ArrayDeque<>();
        for (int cycles = 0; cycles < 5; cycles++) {
            WeakReference<Object> canary = new WeakReference<>(new Object());
            while (!canary.refersTo(null)) {
                for (int i = 0; i < 20; i++) shelf = shelf.next;
                recent.add(new WeakReference<>(new int[1]));
                Object revived = recent.size() > 200 ? recent.remove().get() : null;
                shelf.box = new Box(isWeak ? revived : shelf.box.item); // line: replaces-box
                garbage = new long[16];
            }
        }
        System.out.println("done");
    }
}
