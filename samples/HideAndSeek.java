// A program that hides an object from a concurrent marker, unless the barrier tells on it.
// It moves the only reference to a ball between the two ends of a long chain. The marker reads the front long before the back.
// Find a run that loses the ball:
//   ./dev lab explore --seeds 10 -XX:Collector=concurrent -Xmx1m -XX:+CheckCollector -XX:-UseSnapshotBarrier samples/HideAndSeek.java
public class HideAndSeek {
    static class Ball {}

    static class Cup {
        Cup next;
        Ball ball;
    }

    static byte[] garbage;

    static Cup chain(int length) {
        Cup front = new Cup();
        front.ball = new Ball();
        for (int i = 1; i < length; i++) {
            Cup cup = new Cup();
            cup.next = front;
            front = cup;
        }
        return front;
    }

    static void swapBalls(Cup front) {
        Cup back = front;
        while (back.next != null) back = back.next;
        Ball held = back.ball;
        back.ball = front.ball;
        front.ball = held;
    }

    public static void main(String[] args) {
        Cup front = chain(200);
        for (int round = 0; round <= 1_000; round++) {
            swapBalls(front);
            garbage = new byte[4_000];
        }
        System.out.println(front.ball != null ? "found" : "lost"); // expect: found
    }
}
