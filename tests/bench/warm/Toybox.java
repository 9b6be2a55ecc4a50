// Short-lived objects: chains that a recursion compares, trees of arrays, and marbles that bounce in a box.
// large: 200
import java.util.Arrays;

public class Toybox {
    static final class Dice {
        private int state = 4711;

        int next() { return state = state * 1103 + 12345 & 0xffff; }
    }

    static final class Link {
        final Object label;
        Link next;

        Link(Object label) { this.label = label; }

        int length() { return next == null ? 1 : 1 + next.length(); }
    }

    static Link chain(int length) {
        if (length == 0) return null;
        Link link = new Link(length);
        link.next = chain(length - 1);
        return link;
    }

    static boolean isShorter(Link a, Link b) {
        for (; b != null; a = a.next, b = b.next) {
            if (a == null) return true;
        }
        return false;
    }

    static Link rotate(Link a, Link b, Link c) {
        return isShorter(b, a) ? rotate(rotate(a.next, b, c), rotate(b.next, c, a), rotate(c.next, a, b)) : c;
    }

    static int boxes;

    static Object nest(int depth, Dice dice) {
        boxes++;
        if (depth == 1) return new Object[dice.next() % 10 + 1];
        Object[] box = new Object[4];
        Arrays.setAll(box, i -> nest(depth - 1, dice));
        return box;
    }

    static final class Marble {
        int x, y, dx, dy;

        Marble(Dice dice) {
            x = dice.next() % 500;
            y = dice.next() % 500;
            dx = dice.next() % 200 - 100;
            dy = dice.next() % 200 - 100;
        }

        boolean roll() {
            boolean hit = false;
            x += dx;
            y += dy;
            if (x > 500 || x < 0) {
                dx = x < 0 ? Math.abs(dx) : -Math.abs(dx);
                x = x < 0 ? 0 : 500;
                hit = true;
            }
            if (y > 500 || y < 0) {
                dy = y < 0 ? Math.abs(dy) : -Math.abs(dy);
                y = y < 0 ? 0 : 500;
                hit = true;
            }
            return hit;
        }
    }

    static long play() {
        Dice dice = new Dice();
        boxes = 0;
        nest(7, dice);
        Marble[] marbles = new Marble[100];
        Arrays.setAll(marbles, i -> new Marble(dice));
        int hits = 0;
        for (int step = 0; step < 200; step++) {
            for (Marble marble : marbles) hits += marble.roll() ? 1 : 0;
        }
        return boxes + hits + rotate(chain(16), chain(11), chain(6)).length();
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 80; i++) checksum = checksum * 31 + play();
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
