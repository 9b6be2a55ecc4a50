// For the benchmark: a full diagram of objects, and many events on every other line.
public class Busy {
    record Link(int value, Link next) {}

    static Link list;
    static int[] latest;

    static void allocate() {
        for (int i = 0; i < 120; i++) latest = new int[4];
    }

    static void round() {
        while (true) {
            allocate();
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 200; i++) list = new Link(i, list);
        round();
    }
}
