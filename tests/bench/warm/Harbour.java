// Geometry on value objects, with a balanced tree, lists and callbacks of its own: which ships come too close?
// large: 200
import java.util.Arrays;
import java.util.function.Consumer;

public class Harbour {
    static final class Bag<T> {
        private Object[] items;
        private int size;

        void add(T item) {
            if (items == null) items = new Object[4];
            if (size == items.length) items = Arrays.copyOf(items, size * 2);
            items[size++] = item;
        }

        @SuppressWarnings("unchecked")
        T at(int index) { return (T) items[index]; }

        void forEach(Consumer<T> action) {
            for (int i = 0; i < size; i++) action.accept(at(i));
        }
    }

    static final class Tree<K extends Comparable<K>, V> {
        final class Node {
            final K key;
            V value;
            Node left, right;
            int level = 1;

            Node(K key, V value) {
                this.key = key;
                this.value = value;
            }
        }

        Node root;
        V replaced;

        V get(K key) {
            for (Node node = root; node != null; ) {
                int order = key.compareTo(node.key);
                if (order == 0) return node.value;
                node = order < 0 ? node.left : node.right;
            }
            return null;
        }

        V put(K key, V value) {
            replaced = null;
            root = insert(root, key, value);
            return replaced;
        }

        Node insert(Node node, K key, V value) {
            if (node == null) return new Node(key, value);
            int order = key.compareTo(node.key);
            if (order == 0) {
                replaced = node.value;
                node.value = value;
                return node;
            }
            if (order < 0) node.left = insert(node.left, key, value);
            else node.right = insert(node.right, key, value);
            return split(skew(node));
        }

        Node skew(Node node) {
            Node left = node.left;
            if (left == null || left.level != node.level) return node;
            node.left = left.right;
            left.right = node;
            return left;
        }

        Node split(Node node) {
            Node right = node.right;
            if (right == null || right.right == null || right.right.level != node.level) return node;
            node.right = right.left;
            right.left = node;
            right.level++;
            return right;
        }
    }

    static int compare(double a, double b) {
        if (a == b) return 0;
        if (a < b) return -1;
        if (a > b) return 1;
        return a == a ? 1 : -1;
    }

    static final class Point implements Comparable<Point> {
        final double x, y;

        Point(double x, double y) {
            this.x = x;
            this.y = y;
        }

        Point plus(Point other) { return new Point(x + other.x, y + other.y); }

        Point minus(Point other) { return new Point(x - other.x, y - other.y); }

        Point times(double factor) { return new Point(x * factor, y * factor); }

        double dot(Point other) { return x * other.x + y * other.y; }

        public int compareTo(Point other) {
            int order = compare(x, other.x);
            return order != 0 ? order : compare(y, other.y);
        }
    }

    static final class Name implements Comparable<Name> {
        final int number;

        Name(int number) { this.number = number; }

        public int compareTo(Name other) { return number == other.number ? 0 : number < other.number ? -1 : 1; }
    }

    static final class Leg {
        final Point from, to;

        Leg(Point from, Point to) {
            this.from = from;
            this.to = to;
        }

        Point nearMiss(Leg other) {
            Point gap = other.from.minus(from);
            Point closing = other.to.minus(other.from).minus(to.minus(from));
            double speed = closing.dot(closing);
            double time = speed == 0 ? 0 : Math.max(0, Math.min(1, -gap.dot(closing) / speed));
            Point nearest = gap.plus(closing.times(time));
            return Math.sqrt(nearest.dot(nearest)) < 1 ? from.plus(to.minus(from).times(time)) : null;
        }

        boolean touches(Point cell) {
            return Math.min(from.x, to.x) - 0.5 <= cell.x + 2 && Math.max(from.x, to.x) + 0.5 >= cell.x
                    && Math.min(from.y, to.y) - 0.5 <= cell.y + 2 && Math.max(from.y, to.y) + 0.5 >= cell.y;
        }
    }

    static final Point EAST = new Point(2, 0), NORTH = new Point(0, 2);

    static void spread(Tree<Point, Bag<Leg>> cells, Bag<Bag<Leg>> crowded, Tree<Point, Boolean> seen, Point cell, Leg leg) {
        if (!leg.touches(cell) || seen.put(cell, true) == Boolean.TRUE) return;
        Bag<Leg> legs = cells.get(cell);
        if (legs == null) cells.put(cell, legs = new Bag<>());
        legs.add(leg);
        if (legs.size == 2) crowded.add(legs);
        spread(cells, crowded, seen, cell.minus(EAST), leg);
        spread(cells, crowded, seen, cell.plus(EAST), leg);
        spread(cells, crowded, seen, cell.minus(NORTH), leg);
        spread(cells, crowded, seen, cell.plus(NORTH), leg);
    }

    static long watch(int ships, int minutes) {
        Tree<Name, Point> last = new Tree<>();
        Bag<Point> misses = new Bag<>();
        for (int minute = 0; minute < minutes; minute++) {
            Bag<Leg> legs = new Bag<>();
            for (int ship = 0; ship < ships; ship++) {
                Point now = new Point(minute * 0.3 + ship % 7, ship * 1.1 + (ship % 2 == 0 ? 1 : -1) * (minute % 9) * 0.2);
                Point before = last.put(new Name(ship), now);
                legs.add(new Leg(before == null ? now : before, now));
            }
            Tree<Point, Bag<Leg>> cells = new Tree<>();
            Bag<Bag<Leg>> crowded = new Bag<>();
            legs.forEach(leg -> spread(cells, crowded, new Tree<>(),
                    new Point((int) (leg.from.x / 2) * 2, (int) (leg.from.y / 2) * 2), leg));
            crowded.forEach(cell -> {
                for (int i = 0; i < cell.size; i++) {
                    for (int j = i + 1; j < cell.size; j++) {
                        Point miss = cell.at(i).nearMiss(cell.at(j));
                        if (miss != null) misses.add(miss);
                    }
                }
            });
        }
        return misses.size;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 2; i++) checksum = checksum * 31 + watch(200, 40 + i);
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
