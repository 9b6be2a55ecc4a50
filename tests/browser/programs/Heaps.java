// Keeps a small tree and every fourth of many arrays, so that a collection leaves holes.
public class Heaps {
    static class Node {
        Node left, right;
    }

    static Node root = new Node();
    static int[][] kept = new int[200][];

    public static void main(String[] args) {
        root.left = new Node();
        root.right = new Node();
        root.left.left = root.right;
        Node lost = new Node();
        lost = null;
        System.gc();
        root.right.right = new Node();
        for (int i = 0; i < 20_000; i++) {
            int[] block = new int[100];
            if (i % 4 == 0) kept[i / 4 % kept.length] = block;
            root.right.left = new Node();
        }
        System.out.println("done");
    }
}
