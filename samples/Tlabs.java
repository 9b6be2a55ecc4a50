// Fills a 1 KB TLAB with arrays of 400 bytes, and shows each decision of the slow path:
// ./dev run -XX:TLABSize=1k -XX:TLABRefillWasteFraction=6 -Xlog:gc+tlab=trace samples/Tlabs.java
public class Tlabs {
    static long[] newest;

    public static void main(String[] args) {
        for (int i = 0; i < 8; i++) {
            newest = new long[48]; // a header of 16 bytes, and 48 elements of 8
        }
        System.out.println("done"); // expect: done
    }
}
