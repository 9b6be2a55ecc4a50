/** Run with -XX:+PrintEscapeAnalysis. Of the three points in `distance`, one is allocated, and only now and then. */
public class Escape {
    record Point(int x, int y) {
        Point minus(Point other) {
            return new Point(x - other.x, y - other.y);
        }
    }

    static Point farthest;

    static int distance(int x, int y) {
        Point offset = new Point(x, y).minus(new Point(3, 4));
        int distance = Math.abs(offset.x) + Math.abs(offset.y);
        if (distance > 95) {
            farthest = offset;
        }
        return distance;
    }

    public static void main(String[] args) {
        int sum = 0;
        for (int i = 0; i < 2000; i++) {
            sum += distance(i % 100, 5);
        }
        System.out.println(sum + " " + farthest); // expect: 95240 Point[x=96, y=1]
    }
}
