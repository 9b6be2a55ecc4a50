// One linked list, with as many nodes as the argument says.
// small: 1000000
// medium: 3000000
// large: 10000000
public class LongList {
    record Node(long value, Node next) {}

    static Node head;

    public static void main(String[] args) {
        for (int left = Integer.parseInt(args[0]); left > 0; left--) head = new Node(left, head);
        System.gc();
    }
}
