// An OutOfMemoryError says where it happened, even when the heap has no room for a single object.
// flags: -Xmx16m
// flags gc-stress: -XX:GCALotInterval=1000000
// skip none: it needs a collection
public class FullHeapTrace {
    record Node(Node next) {}

    static void fill() {
        for (Node list = null; ; ) list = new Node(list);
    }

    public static void main(String[] args) {
        try {
            fill();
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage()); // expect: Java heap space
            System.out.println(e.getStackTrace()[0]); // expect: FullHeapTrace.fill(FullHeapTrace.java:9)
        }
    }
}
