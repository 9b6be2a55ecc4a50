// Holds objects of every shape and by every kind of root, and then waits for its input to end.
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

public class Hoarder {
    static class Base {
        boolean flag = true;
        char letter = '\u20ac';
        long wide = 0x0102030405060708L;
    }

    static class Shapes extends Base {
        byte tiny = -2;
        short small = -300;
        int plain = 70_000;
        float single = 1.5f;
        double precise = -2.25;
        Object text = "h\u00e9llo";
        long[] longs = {1, -2};
        char[] chars = {'a', '\u20ac'};
        int[] large = new int[300_000]; // longer than the writer's buffer
    }

    static class Shelf {
        final List<Box> boxes = new ArrayList<>();
    }

    static class Box {
        final byte[] content = new byte[1000];
    }

    static class OnlyInFrame {}

    static class Dropped {}

    static final Shelf shelf = new Shelf();
    static Shapes shapes = new Shapes();
    static long stamp = -5_000_000_000L;
    static short code = -7;
    static WeakReference<Object> weak = new WeakReference<>(shapes);
    static Object last;

    static void hold(Object held) throws Exception {
        synchronized (held) {
            System.out.println("ready");
            System.in.read();
        }
    }

    public static void main(String[] args) throws Exception {
        shapes.large[299_999] = 42;
        for (int i = 0; i < 3000; i++) {
            shelf.boxes.add(new Box());
            last = new Dropped();
        }
        last = null;
        String way = args.length > 0 ? args[0] : "wait";
        if (way.equals("overflow")) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
            while (true) shelf.boxes.add(new Box());
        } else if (way.equals("wait")) {
            hold(new OnlyInFrame());
        } else {
            ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class).dumpHeap(way, true);
        }
    }
}
