import java.io.IOException;
import lab.Event;
import lab.Events;
import lab.Solution;

public class Solver {
    /** Measurement 0 comes before the first step, and measurement N after step N. */
    static long growth(Events usage, String category, int from, int to) {
        Events measurements = usage.where("category", category);
        return measurements.get(to).number("committed") - measurements.get(from).number("committed");
    }

    /** The tracker's own buffers come and go with its worker, so they are left out. */
    static String fastestGrowing(Events usage, int step) {
        String leader = "Java Heap";
        for (String category : usage.before(usage.where("category", leader).get(1)).texts("category")) {
            boolean isAhead = growth(usage, category, step - 1, step) > growth(usage, leader, step - 1, step);
            if (isAhead && !category.equals("Native Memory Tracking")) {
                leader = category;
            }
        }
        return leader;
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Events usage = solution.run("base").events("NativeMemoryUsage");

        for (int step = 1; step <= 3; step++) {
            String category = fastestGrowing(usage, step);
            solution.name("step-" + step, category,
                    "It commits " + growth(usage, category, step - 1, step) / 1024 + " KB more.");
        }
        solution.number(
                "buffers", growth(usage, "Other", 0, 3), "Each direct buffer is one block from malloc, under Other.");
        solution.number("heap-growth", growth(usage, "Java Heap", 0, 3),
                "A Thread, a Class and a ByteBuffer are small objects, which fit in what the heap has committed.");

        Event heap = usage.where("category", "Java Heap").first();
        Event roomyHeap = solution.run("roomy").events("NativeMemoryUsage").where("category", "Java Heap").first();
        solution.number("roomy-reserved", roomyHeap.number("reserved") - heap.number("reserved"),
                "The heap reserves addresses for all of -Xmx at the start.");
        solution.number("roomy-committed", roomyHeap.number("committed") - heap.number("committed"),
                "The heap commits only -Xms at the start, and more when it runs short.");
        Event eagerHeap = solution.run("eager").events("NativeMemoryUsage").where("category", "Java Heap").first();
        solution.number("eager-committed", eagerHeap.number("committed") - heap.number("committed"),
                "All of -Xms is committed at the start, whether or not the program needs it. It is not resident until it is touched.");
        solution.print();
    }
}
