// Allocates 100 MB in a heap of 16 MB, which works because only the newest block is still reachable.
// Watch the collections: ./dev run -Xmx16m -Xlog:gc samples/Garbage.java
// flags: -Xmx16m
// skip none: it allocates more than its heap holds
public class Garbage {
    static byte[] newest;

    public static void main(String[] args) {
        long allocated = 0;
        for (int i = 0; i < 10_000; i++) {
            newest = new byte[10_000];
            allocated += newest.length;
        }
        System.out.println(allocated / 1_000_000 + " MB"); // expect: 100 MB
    }
}
