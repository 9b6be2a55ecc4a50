// Two fields refer to one object, and a ring of three refers to itself.
public class Shared {
    public static void main(String[] args) {
        Pair pair = new Pair();
        pair.left = pair.right = new Node(1, null);
        Node ring = new Node(1, new Node(2, new Node(3, null)));
        ring.next.next.next = ring;
        for (int i = 0; i < 3; i++) {
            System.gc();
            Check.that(pair.left == pair.right, "left and right are two objects");
            Check.that(ring.next.next.next == ring, "the ring is open");
        }
    }
}

final class Pair {
    Node left, right;
}
