// Under the collector that frees nothing, garbage fills the heap, and the VM says why.
// flags: -XX:Collector=none -Xmx2m
// collector: none
// skip java: the message is cortado's
// skip gc-stress: that collector refuses the flag
// status: 1
// stderr: the collector 'none' frees nothing
import java.lang.ref.WeakReference;

public class NeverCollected {
    static Object newest;

    public static void main(String[] args) {
        WeakReference<Object> weak = new WeakReference<>(new Object());
        System.gc();
        System.out.println(weak.refersTo(null)); // expect: false
        for (int i = 0; i < 100_000; i++) newest = new long[4];
        System.out.println("it all fitted");
    }
}
