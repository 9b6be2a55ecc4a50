// Geometry with value objects: convex hulls, bounding boxes, and a grid of cells that finds the polygons which overlap.
// large: 200
import java.util.*;
import java.util.function.*;

public class Polygons {
    record Point(double x, double y) {
        Point plus(Point other) { return new Point(x + other.x, y + other.y); }

        Point minus(Point other) { return new Point(x - other.x, y - other.y); }

        Point times(double factor) { return new Point(x * factor, y * factor); }

        double cross(Point other) { return x * other.y - y * other.x; }
    }

    record Box(Point low, Point high) {
        Box with(Point point) {
            return new Box(new Point(Math.min(low.x, point.x), Math.min(low.y, point.y)),
                    new Point(Math.max(high.x, point.x), Math.max(high.y, point.y)));
        }

        void forEachCell(Consumer<Cell> action) {
            for (int column = (int) low.x / 20; column <= (int) high.x / 20; column++) {
                for (int row = (int) low.y / 20; row <= (int) high.y / 20; row++) action.accept(new Cell(column, row));
            }
        }
    }

    record Cell(int column, int row) {}

    record Polygon(List<Point> corners) {
        Polygon map(UnaryOperator<Point> change) {
            List<Point> changed = new ArrayList<>();
            corners.forEach(corner -> changed.add(change.apply(corner)));
            return new Polygon(changed);
        }

        Box bounds() {
            Box box = new Box(corners.get(0), corners.get(0));
            for (Point corner : corners) box = box.with(corner);
            return box;
        }

        Point centre() {
            return corners.stream().reduce(new Point(0, 0), Point::plus).times(1.0 / corners.size());
        }

        boolean contains(Point point) {
            Point previous = corners.get(corners.size() - 1);
            for (Point corner : corners) {
                if (corner.minus(previous).cross(point.minus(previous)) < 0) return false;
                previous = corner;
            }
            return true;
        }
    }

    static Polygon hull(List<Point> points) {
        List<Point> sorted = new ArrayList<>(points);
        sorted.sort(Comparator.comparingDouble(Point::x).thenComparingDouble(Point::y));
        List<Point> hull = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            int base = hull.size();
            for (Point point : sorted) {
                while (hull.size() >= base + 2 && turnsRight(hull.get(hull.size() - 2), hull.get(hull.size() - 1), point)) {
                    hull.remove(hull.size() - 1);
                }
                hull.add(point);
            }
            hull.remove(hull.size() - 1);
            Collections.reverse(sorted);
        }
        return new Polygon(hull);
    }

    static boolean turnsRight(Point a, Point b, Point c) {
        return b.minus(a).cross(c.minus(a)) <= 0;
    }

    static long overlaps(List<List<Point>> clouds, Point wind) {
        Map<Cell, List<Polygon>> grid = new HashMap<>();
        for (List<Point> cloud : clouds) {
            Polygon polygon = hull(cloud).map(corner -> corner.plus(wind));
            polygon.bounds().forEachCell(cell -> grid.computeIfAbsent(cell, key -> new ArrayList<>()).add(polygon));
        }
        long count = 0;
        for (List<Polygon> near : grid.values()) {
            for (Polygon polygon : near) {
                Point centre = polygon.centre();
                for (Polygon other : near) count += other != polygon && other.contains(centre) ? 1 : 0;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        Random random = new Random(11);
        List<List<Point>> clouds = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Point middle = new Point(random.nextInt(200), random.nextInt(200));
            List<Point> cloud = new ArrayList<>();
            while (cloud.size() < 10) cloud.add(middle.plus(new Point(random.nextDouble(), random.nextDouble()).times(25)));
            clouds.add(cloud);
        }
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 50; i++) checksum = checksum * 31 + overlaps(clouds, new Point(i, 2 * i));
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
