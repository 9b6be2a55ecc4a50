// Holds six references in a frame while a young collection runs. Each argument says what one refers to.
import cortado.VM;

public class Moves {
    static class Node {
        int value = 1;
        Node next;
    }

    static Node veteran;
    static Node previous;

    static Node make(String kind) {
        previous = switch (kind) {
            case "null" -> null;
            case "old" -> veteran;
            case "young" -> new Node();
            case "same" -> previous;
            case "stored" -> storeInVeteran(new Node());
            case "parent" -> withChild(new Node());
            default -> throw new IllegalArgumentException(kind);
        };
        return previous;
    }

    static Node storeInVeteran(Node node) {
        veteran.next = node;
        return node;
    }

    static Node withChild(Node node) {
        node.next = new Node();
        return node;
    }

    static int hold(Node a, Node b, Node c, Node d, Node e, Node f) {
        previous = null;
        int total = 0;
        VM.postFrames();
        fillEden();
        VM.postFrames();
        total += valueOf(d);
        total += valueOf(a);
        total += valueOf(f);
        total += valueOf(b);
        total += valueOf(e);
        total += valueOf(c);
        return total;
    }

    static int valueOf(Node node) {
        return node == null ? 0 : node.value;
    }

    /** Eden has room for one of these arrays, but not for two. */
    static void fillEden() {
        for (int i = 0; i < 2; i++) {
            int length = new byte[30_000].length;
        }
    }

    public static void main(String[] args) {
        veteran = new Node();
        for (String kind : args) {
            make(kind); // Linking allocates too, so it must not come after the mark.
        }
        veteran.next = null;

        VM.markStart(); // This collects, so the veteran is now in the old generation.
        int total = hold(make(args[0]), make(args[1]), make(args[2]), make(args[3]), make(args[4]), make(args[5]));
        System.out.println(total);
    }
}
