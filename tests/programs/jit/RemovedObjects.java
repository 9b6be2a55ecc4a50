// Escape analysis removes objects and locks, and a lost bet brings them back as they would have been.
// skip java: it counts on what cortado's compiler removes
// flags: -Xbatch -XX:+DoEscapeAnalysis -XX:-KeepNamedLocals -XX:-CompiledStopPoints -XX:+UseShortcuts
// flags comp: -XX:+UseInterpreter
// flags deopt: -XX:-DeoptimizeALot -XX:ReservedCodeCacheSize=8m
import java.lang.management.ManagementFactory;
import java.util.*;
import java.util.function.*;

public class RemovedObjects {
    record Vec(double x, double y) {
        Vec plus(Vec other) { return new Vec(x + other.x, y + other.y); }
    }

    static final class Link {
        Link next;
        int value;
        byte low;

        synchronized String report(Object outer, boolean rare) {
            synchronized (LOCK) {
                return rare ? Thread.holdsLock(this) + " " + Thread.holdsLock(outer) : "";
            }
        }
    }

    static final Object LOCK = new Object();
    static final Vec ZERO = new Vec(0, 0);
    static final List<Vec> STEPS = new ArrayList<>(List.of(new Vec(1, 2), new Vec(2, 2)));
    static Link leaked;

    // An iterator, and a record that goes round a loop.
    static int length(int unused) {
        Vec sum = ZERO;
        for (Vec step : STEPS) sum = sum.plus(step);
        return (int) Math.sqrt(sum.x * sum.x + sum.y * sum.y);
    }

    // Optionals, boxes inside and outside the cache, a capturing lambda and a small array.
    static int price(int n) {
        int[] pair = {n, n % 500};
        Optional<Integer> cents = n % 3 == 0 ? Optional.empty() : Optional.of(pair[1]);
        return cents.map(c -> c + pair[0] % 2).orElse(7);
    }

    static int grid(int n) {
        int[][] cells = new int[2][3];
        cells[1][2] = n;
        return cells[0][2] + cells[1][2] + cells[1].length;
    }

    static Thread.State state(int n) {
        return Thread.State.values()[n % 6];
    }

    static int sometimes(int n) {
        Link link = new Link();
        link.value = n;
        if (n % 10 == 0) leaked = link;
        return link.value;
    }

    static Link cycle(int n, boolean rare) {
        Link first = new Link(), second = new Link();
        first.next = second;
        second.next = first;
        second.value = n;
        second.low = (byte) n;
        return rare ? first : null;
    }

    static String locked(boolean rare) {
        Object outer = new Object();
        Link link = new Link();
        String inside;
        synchronized (outer) {
            inside = link.report(outer, rare);
        }
        return rare ? inside + " " + Thread.holdsLock(outer) + " " + Thread.holdsLock(link) : "";
    }

    static void repeat(IntConsumer work, int times) {
        for (int i = 0; i < times; i++) work.accept(i);
    }

    static long bytesFor1000(IntConsumer work) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int attempt = 0; attempt < 20; attempt++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            repeat(work, 1000);
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }

    public static void main(String[] args) {
        System.out.println(bytesFor1000(RemovedObjects::length) + " " + length(0)); // expect: 0 5
        System.out.println(bytesFor1000(RemovedObjects::price) + " " + price(301) + " " + price(3)); // expect: 0 302 7
        System.out.println(bytesFor1000(RemovedObjects::grid) + " " + grid(4)); // expect: 0 7
        System.out.println(bytesFor1000(RemovedObjects::state) + " " + state(7)); // expect: 0 RUNNABLE
        // One in ten escapes, and a Link takes 24 bytes.
        System.out.println(bytesFor1000(RemovedObjects::sometimes) + " " + leaked.value); // expect: 2400 990

        System.out.println(bytesFor1000(n -> cycle(n, false))); // expect: 0
        Link first = cycle(200, true);
        System.out.println((first.next.next == first) + " " + first.next.value + " " + first.next.low); // expect: true 200 -56

        System.out.println(bytesFor1000(n -> locked(false))); // expect: 0
        System.out.println(locked(true) + " " + Thread.holdsLock(LOCK)); // expect: true true false false false
    }
}
