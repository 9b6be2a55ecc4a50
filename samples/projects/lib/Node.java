final class Node {
    Node next;
    long number;

    Node(long number, Node next) {
        this.number = number;
        this.next = next;
    }
}
