// Allocates this many megabytes, and keeps none of it.
public class Garbage {
    static Object latest;

    static void make(long bytes) {
        for (; bytes > 0; bytes -= 1024) latest = new byte[1024 - 12];
        latest = null;
    }

    public static void main(String[] args) {
        make(Long.parseLong(args[0]) << 20);
        System.gc();
    }
}
