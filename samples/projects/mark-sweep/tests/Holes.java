// One object in 100 stays, all through the heap. So new objects can go only into holes.
public class Holes {
    public static void main(String[] args) {
        Node kept = null;
        int count = 0;
        for (int i = 0; i < 1_000_000; i++) {
            Node node = new Node(count, kept);
            Garbage.latest = node;
            if (i % 100 != 0) continue;
            kept = node;
            count++;
        }
        for (Node node = kept; node != null; node = node.next) {
            Check.that(node.number == --count, "a node has the wrong number");
        }
    }
}
