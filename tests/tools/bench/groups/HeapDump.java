package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import common.Program;
import java.util.ArrayList;
import java.util.List;

/** The workload times its own dump, with the collection that comes first. */
public final class HeapDump implements Group {
    private record Dump(double millis, double megabytes) {}

    @Override
    public String description() {
        return "the time to dump a heap of 500 MB";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Program shelves = settings.workloads("heap-dump").get(0);
        int runs = settings.runs().orElse(3);
        System.out.printf("%nA dump of 500 MB beside java -XX:+UseSerialGC, medians of %d runs%n", runs);
        System.out.printf("%-10s %10s %8s %10s %8s %9s%n", "heap of", "cortado ms", "file MB", "java ms", "file MB", "speed-up");
        for (String shape : List.of("objects", "arrays")) {
            List<Dump> ours = new ArrayList<>();
            List<Dump> theirs = new ArrayList<>();
            for (int run = 0; run < runs; run++) {
                ours.add(dump("cortado", shelves, shape));
                theirs.add(dump("java", shelves, shape));
            }
            System.out.printf("%-10s %10.0f %8.0f %10.0f %8.0f %9.2f%n", shape, median(ours, Dump::millis),
                    median(ours, Dump::megabytes), median(theirs, Dump::millis), median(theirs, Dump::megabytes),
                    median(theirs, Dump::millis) / median(ours, Dump::millis));
        }
    }

    private static Dump dump(String vm, Program shelves, String shape) throws Exception {
        String[] figures = Measurement.take(vm + " -XX:+UseSerialGC -Xms2g -Xmx2g", shelves, shape).stdout().trim().split(" ");
        return new Dump(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]) / (1 << 20));
    }
}
