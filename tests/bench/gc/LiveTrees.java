// Keeps a forest alive and replaces its trees one by one, among short-lived garbage. The heap is
// collected in full after each round, so the log has both kinds of pause at a steady live size.
// The argument is the number of live nodes, in thousands. A node takes 24 bytes on either VM.
// small: 437
// large: 21845
import java.util.Random;

public class LiveTrees {
    static final int TREE_DEPTH = 10;
    static final int ROUNDS = 5;
    static final int TREES_PER_ROUND = 400;
    static Object garbage;

    record Node(Node left, Node right, int value) {}

    static Node tree(int depth) {
        return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1), depth);
    }

    static long sum(Node node) {
        return node == null ? 0 : node.value + sum(node.left) + sum(node.right);
    }

    public static void main(String[] args) {
        Node[] forest = new Node[Integer.parseInt(args[0])];
        for (int i = 0; i < forest.length; i++) {
            forest[i] = tree(TREE_DEPTH);
        }
        System.gc();

        Random random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < TREES_PER_ROUND; i++) {
                forest[random.nextInt(forest.length)] = tree(TREE_DEPTH);
                for (int piece = 0; piece < 400; piece++) {
                    garbage = new long[126];
                }
            }
            System.gc();
        }

        long total = 0;
        for (Node tree : forest) {
            total += sum(tree);
        }
        System.out.println("sum " + total);
    }
}
