// A frame whose objects were removed is deoptimized just when the heap is full. Its handler must still run.
// skip none: it needs a collection
// skip java: HotSpot drops such a frame
// compiled: RemovedObjectsInFullHeap::fill
// flags: -Xmx8m -XX:+DoEscapeAnalysis -XX:CompileCommand=dontinline,*::grow
// flags gc-stress: -XX:GCALotInterval=100000
public class RemovedObjectsInFullHeap {
    static final class Counter {
        int value;
    }

    static Object[] hoard;

    static void grow(int links) {
        for (int i = 0; i < links; i++) hoard = new Object[] {hoard};
    }

    static int fill(int links) {
        Counter counter = new Counter();
        try {
            synchronized (counter) {
                counter.value = 41;
                grow(links);
            }
        } catch (OutOfMemoryError full) {
            hoard = null;
            counter.value++;
        }
        return counter.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 5000; i++) fill(1);
        System.out.println(fill(Integer.MAX_VALUE)); // expect: 42
    }
}
