// Has a little of all that a collector can damage, and asks for four collections.
import java.lang.ref.WeakReference;

public class Subject {
    static final class Node {
        Node next;
        long number = -1;
    }

    static final class Pair {
        Node left, right;
    }

    static Object garbage;

    public static void main(String[] args) {
        Pair pair = new Pair();
        pair.left = pair.right = new Node();
        pair.hashCode();
        Node list = null;
        for (int i = args.length > 0 ? Integer.parseInt(args[0]) : 10; i > 0; i--) {
            Node node = new Node();
            node.next = list;
            list = node;
        }
        Object[] shelf = new Object[20];
        synchronized (pair) {
            for (int round = 0; round < 4; round++) {
                for (int i = 0; i < shelf.length; i++) {
                    shelf[i] = new long[] {round + 1, i + 1};
                    garbage = new byte[16 + 40 * i];
                }
                for (int i = 0; round == 3 && i < 1000; i++) garbage = new byte[1000];
                WeakReference<Node> weak = new WeakReference<>(new Node());
                garbage = new Node();
                garbage = null;
                System.gc();
                garbage = weak;
            }
        }
        System.out.println("done");
    }
}
