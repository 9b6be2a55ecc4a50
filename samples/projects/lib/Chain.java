// A linked list of this many nodes lives through this many collections.
public class Chain {
    public static void main(String[] args) {
        int length = Integer.parseInt(args[0]);
        Node list = null;
        for (int i = length; i > 0; i--) list = new Node(i, list);
        for (int collections = Integer.parseInt(args[1]); collections > 0; collections--) {
            Garbage.make(4096);
            System.gc();
        }
        int count = 0;
        for (Node node = list; node != null; node = node.next) {
            Check.that(node.number == ++count, "a node has the wrong number");
        }
        Check.that(count == length, "the list has the wrong length");
    }
}
