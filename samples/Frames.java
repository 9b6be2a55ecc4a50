// Each call gets a frame, and its arguments become the frame's first locals. A long takes two slots.
// Watch the operand stack: ./dev run -XX:+TraceBytecodes samples/Frames.java
public class Frames {
    static long scale(int factor, long value) {
        return factor * value;
    }

    public static void main(String[] args) {
        long result = scale(3, 5_000_000_000L);
        System.out.println(result); // expect: 15000000000
    }
}
