// A cyclic graph is rewired while garbage forces many collections.
// flags: -Xmx32m
// flags gc-stress: -XX:GCALotInterval=5000
// skip none: it allocates more than its heap holds
public class GraphSurvival {
    static class Node { byte tag; Node left; long id; Node right; double weight; int[] data; }
    static Object sink;

    public static void main(String[] args) {
        Node[] all = new Node[5000];
        for (int i = 0; i < all.length; i++) all[i] = new Node();
        int seed = 1;
        for (int step = 1; step <= 300000; step++) {
            seed = seed * 1103515245 + 12345;
            Node n = all[(seed >>> 8) % all.length];
            n.left = all[(seed >>> 3) % all.length];
            n.right = new Node();
            n.right.left = n; n.right.id = seed * 31L; n.right.weight = step / 8.0; n.tag = (byte) seed;
            n.data = new int[] {step, seed};
            sink = new byte[1000];
            if (step % 50000 != 0) continue;
            if (step % 100000 == 0) System.gc();
            long h = 0;
            for (Node m : all)
                if (m.right != null) h = h * 31 + m.right.id + (long) m.right.weight + m.left.tag + m.data[0] + (m.right.left == m ? 1 : 0);
            System.out.println(step + " " + h);
            // expect: 50000 -2660431966849042326
            // expect: 100000 -6906127764121041624
            // expect: 150000 9158888671957236729
            // expect: 200000 -7988135022853927358
            // expect: 250000 5903767595135964584
            // expect: 300000 -1587049278530242609
        }
    }
}
