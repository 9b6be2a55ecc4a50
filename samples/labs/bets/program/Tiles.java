// Prices tiles: first the usual orders, until `price` is compiled, and then the day's orders, one by one.
import cortado.VM;

public class Tiles {
    interface Shape {
        int area();
    }

    static final class Square implements Shape {
        public int area() { return 16; }
    }

    static final class Circle implements Shape {
        public int area() { return 12; }
    }

    static final class Triangle implements Shape {
        public int area() { return 7; }
    }

    static int price(Shape shape, int count) {
        int cost = shape.area() * count;
        if (count >= 100) {
            noteRareOrder();
            cost = discount(cost);
        } else if (count < 10) {
            cost = surcharge(cost);
        } else {
            cost = packing(cost);
        }
        return cost;
    }

    static int discount(int cost) { return cost - cost / 10; }

    static int surcharge(int cost) { return cost + 50; }

    static int packing(int cost) { return cost + 5; }

    static boolean isWatching;

    static void noteRareOrder() {
        if (isWatching) {
            VM.postFrames();
        }
    }

    /** A place to stop before each of the day's orders. */
    static void beforeOrder(int number) {
        VM.postFrames();
    }

    /** The arguments are orders such as Square:30. The first two are the usual ones. */
    public static void main(String[] args) {
        Shape[] shapes = new Shape[args.length];
        int[] counts = new int[args.length];
        for (int i = 0; i < args.length; i++) {
            String[] words = args[i].split(":");
            shapes[i] = words[0].equals("Square") ? new Square() : words[0].equals("Circle") ? new Circle() : new Triangle();
            counts[i] = Integer.parseInt(words[1]);
        }
        // Every instruction runs once, so that all is linked. The profile begins later, and knows nothing of this.
        long total = price(new Square(), 1) + price(new Circle(), 10) + price(new Triangle(), 100);

        VM.markStart();
        for (int round = 0; round < 1200; round++) {
            total += price(shapes[round % 2], counts[round % 2]);
        }
        isWatching = true;
        for (int i = 2; i < args.length; i++) {
            beforeOrder(i - 1);
            total += price(shapes[i], counts[i]);
        }
        isWatching = false;
        for (int round = 0; round < 1200; round++) {
            total += price(shapes[round % 2], counts[round % 2]);
        }
        System.out.println(total);
    }
}
