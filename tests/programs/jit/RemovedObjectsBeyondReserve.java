// In a full heap, frame after frame is deoptimized and keeps its removed objects, until the reserve is used up too.
// The remaining frames end without their handlers, and give up their locks.
// skip java: HotSpot has no reserve
// compiled: RemovedObjectsBeyondReserve::descend
// flags: -Xmx8m -XX:+DoEscapeAnalysis -XX:-KeepNamedLocals -XX:-CompiledStopPoints
// flags: -XX:CompileCommand=dontinline,*::fill -XX:CompileCommand=dontinline,*::descend -XX:CompileCommand=exclude,*::main
// flags comp: -XX:+UseInterpreter
// flags deopt: -XX:-DeoptimizeALot -XX:ReservedCodeCacheSize=8m
// flags gc-stress: -XX:GCALotInterval=100000
// skip none: it needs a collection
public class RemovedObjectsBeyondReserve {
    static final int DEPTH = 80;
    static final Object LOCK = new Object();
    static final long[][][] KEPT = new long[DEPTH + 1][][];
    static Object[] hoard;

    /** Large pieces come first, so that the collections have few objects to trace. */
    static void fill(int length) {
        while (length > 0) {
            try {
                Object[] link = new Object[length];
                link[0] = hoard;
                hoard = link;
            } catch (OutOfMemoryError full) {
                length /= 8;
                if (length == 0) throw full;
            }
        }
    }

    static void descend(int depth, int length) {
        long[][] rows = {new long[16], new long[16], new long[16], new long[16], new long[16], new long[16], new long[16], new long[16]};
        rows[3][15] = depth;
        synchronized (LOCK) {
            try {
                if (depth == 0) fill(length);
                else descend(depth - 1, length);
            } catch (OutOfMemoryError full) {
                KEPT[depth] = rows;
                fill(64);
                throw full;
            }
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) descend(3, 0);
        try {
            descend(DEPTH, 1 << 15);
        } catch (OutOfMemoryError full) {
            hoard = null;
            System.out.println("holds the lock: " + Thread.holdsLock(LOCK)); // expect: holds the lock: false
        }
        int handled = 0;
        for (int depth = 0; depth <= DEPTH; depth++) {
            if (KEPT[depth] == null) continue;
            handled++;
            if (KEPT[depth][3][15] != depth) System.out.println("wrong rows at depth " + depth);
        }
        System.out.println("some handlers ran: " + (handled > 0)); // expect: some handlers ran: true
        System.out.println("all handlers ran: " + (handled > DEPTH)); // expect: all handlers ran: false
    }
}
