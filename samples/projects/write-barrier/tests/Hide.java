// Threads hide objects from the marker, in the ways that the arguments name.
//
// The shelves form one long ring, which the marker can only follow step by step. A new box is born
// black, so the marker never looks into it. Moving an item from its old box to a new one hides it.
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicReference;

public class Hide {
    enum Way { FIELD, NULL, ELEMENT, COPY, ATOMIC, WEAK, THREAD, CHAIN }

    static final class Shelf {
        Shelf next;
        Box box = new Box(new int[1]);
        Object[] row = {new Box(new int[1])};
        AtomicReference<Box> atomic = new AtomicReference<>(new Box(new int[1]));
    }

    static final class Box {
        Object item;

        Box(Object item) {
            this.item = item;
        }
    }

    static Object garbage;

    final ArrayDeque<WeakReference<Object>> recent = new ArrayDeque<>();

    void hide(Way way, Shelf shelf) throws InterruptedException {
        switch (way) {
            case FIELD -> shelf.box = new Box(shelf.box.item);
            case NULL -> {
                Box box = new Box(null);
                box.item = shelf.box.item;
                shelf.box.item = null;
                shelf.box = box;
            }
            case ELEMENT -> shelf.row[0] = new Box(((Box) shelf.row[0]).item);
            case COPY -> System.arraycopy(new Object[] {new Box(((Box) shelf.row[0]).item)}, 0, shelf.row, 0, 1);
            case ATOMIC -> shelf.atomic.getAndSet(new Box(shelf.atomic.get().item));
            case WEAK -> {
                recent.add(new WeakReference<>(new int[1]));
                if (recent.size() > 200) shelf.box = new Box(recent.remove().get());
            }
            case THREAD -> {
                Thread brief = new Thread(() -> shelf.box = new Box(shelf.box.item));
                brief.start();
                brief.join();
            }
            case CHAIN -> {
                // All of the ring that follows this shelf now hangs from a black object.
                Shelf copy = new Shelf();
                copy.next = shelf.next.next;
                shelf.next = copy;
            }
        }
    }

    /** Goes round a ring of its own, until this many cycles have ended. */
    void walk(Way[] ways, int cycles) throws InterruptedException {
        Shelf shelf = new Shelf();
        shelf.next = shelf;
        for (int i = 0; i < 1000; i++) {
            Shelf added = new Shelf();
            added.next = shelf.next;
            shelf.next = added;
        }
        for (int step = 0; cycles > 0; cycles--) {
            // The first cycle that starts after this will clear it.
            WeakReference<Object> canary = new WeakReference<>(new Object());
            while (!canary.refersTo(null)) {
                for (int i = 0; i < 20; i++) shelf = shelf.next;
                hide(ways[step++ % ways.length], shelf);
                garbage = new long[64];
            }
        }
    }

    /** THREADS CYCLES WAY... */
    public static void main(String[] args) throws InterruptedException {
        Way[] ways = new Way[args.length - 2];
        for (int i = 0; i < ways.length; i++) ways[i] = Way.valueOf(args[i + 2]);
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            new Thread("walker-" + i) {
                @Override
                public void run() {
                    try {
                        new Hide().walk(ways, Integer.parseInt(args[1]));
                    } catch (Throwable failure) {
                        failure.printStackTrace();
                        System.exit(1);
                    }
                }
            }.start();
        }
    }
}
