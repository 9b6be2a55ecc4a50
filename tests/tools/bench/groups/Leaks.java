package bench.groups;

import static bench.Statistics.median;

import bench.Group;
import bench.Measurement;
import bench.Settings;
import common.Program;
import common.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Reads the pause from -Xlog:safepoint, and the samples from the recording. */
public final class Leaks implements Group {
    private static final Pattern PAUSE = Pattern.compile("\"JFROldObject\".*Total: (\\d+) ns");

    private record Search(double millis, long samples, long withRoot) {}

    @Override
    public String description() {
        return "the pause that finds paths to roots in a long list, and how many samples get one";
    }

    @Override
    public void run(Settings settings) throws Exception {
        Program list = settings.workloads("leaks").get(0);
        int runs = settings.runs().orElse(3);
        System.out.printf("%npath-to-gc-roots=true on one list, medians of %d runs%n", runs);
        System.out.printf("%10s %-22s %9s %8s %8s %12s%n", "nodes", "", "pause ms", "ns/node", "samples", "with a root");
        for (String size : List.of("small", "medium", "large")) {
            long nodes = Long.parseLong(list.words(size).get(0));
            for (String vm : List.of("cortado", "java -XX:+UseSerialGC", "java -XX:+UseG1GC")) {
                List<Search> searches = new ArrayList<>();
                for (int run = 0; run < runs; run++) {
                    searches.add(search(vm, list, size));
                }
                double millis = median(searches, Search::millis);
                System.out.printf("%,10d %-22s %9.1f %8.1f %8.0f %12.0f%n", nodes, vm, millis, millis * 1e6 / nodes,
                        median(searches, Search::samples), median(searches, Search::withRoot));
            }
        }
    }

    private static Search search(String vm, Program list, String size) throws Exception {
        Path file = Files.createTempFile("cortado-leaks", ".jfr");
        try {
            // With a large -Xms and its serial collector, HotSpot 17 reports no old object here.
            Measurement result = Measurement.take(vm + " -Xmx1g -Xlog:safepoint"
                    + " -XX:StartFlightRecording:path-to-gc-roots=true,filename=" + file, list, size);
            // HotSpot starts and stops its profiler in operations of the same name.
            long nanos = PAUSE.matcher(result.stdout()).results().mapToLong(match -> Long.parseLong(match.group(1)))
                    .max().orElseThrow(() -> new ToolError(vm + " logged no JFROldObject"));
            List<RecordedEvent> samples = RecordingFile.readAllEvents(file).stream()
                    .filter(event -> event.getEventType().getName().equals("jdk.OldObjectSample"))
                    .filter(event -> event.getClass("object.type").getName().equals("LongList$Node"))
                    .toList();
            return new Search(nanos / 1e6, samples.size(),
                    samples.stream().filter(event -> event.getValue("root") != null).count());
        } finally {
            Files.delete(file);
        }
    }
}
