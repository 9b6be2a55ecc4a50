// A linked list of two million nodes is collected, reversed and halved.
// flags: -Xmx256m
// flags gc-stress: -XX:GCALotInterval=200000
public class LongChain {
    static class Node { Node next; int v; }

    static void report(Node n) {
        System.gc();
        long h = 0, count = 0;
        for (; n != null; n = n.next, count++) h = h * 3 + n.v;
        System.out.println(count + " " + h);
    }

    public static void main(String[] args) {
        Node head = null, reversed = null;
        for (int i = 0; i < 2_000_000; i++) { Node n = new Node(); n.v = i; n.next = head; head = n; }
        report(head); // expect: 2000000 321010129590848192
        while (head != null) { Node n = head; head = n.next; n.next = reversed; reversed = n; }
        for (Node n = reversed; n != null && n.next != null; n = n.next) n.next = n.next.next;
        report(reversed); // expect: 1000000 3841200635853770816
    }
}
