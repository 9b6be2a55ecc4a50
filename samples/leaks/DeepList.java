// An undo history with no limit. The oldest edit is as many hops from its root as there are edits.
//   ./dev run -XX:+PrintLeakReport samples/leaks/DeepList.java 10000000
public class DeepList {
    static Node history;

    public static void main(String[] args) {
        int edits = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        for (int edit = 1; edit <= edits; edit++) history = new Node(edit, history);
        System.out.println(history.edit); // expect: 100000
    }
}

class Node {
    final int edit;
    final Node next;

    Node(int edit, Node next) {
        this.edit = edit;
        this.next = next;
    }
}
