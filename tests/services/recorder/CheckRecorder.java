// Runs cortado as a user would, and reads its recordings with the JDK's own parser and tools.
//   java [-Dtools.home=JDK] CheckRecorder.java CORTADO SOURCE_ROOT [CHECK...]
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordingFile;

public class CheckRecorder {
    static final Path JDK = Path.of(System.getProperty("java.home"));
    static final String RECORD = "\"$VM\" -XX:StartFlightRecording:filename=r.jfr";
    static String cortado;
    static Path root;
    static Path folder;

    interface Check {
        void run() throws Exception;
    }

    static Process start(String command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", command).directory(folder.toFile());
        builder.environment().putAll(Map.of("VM", cortado, "ROOT", root.toString(), "JAVA_HOME", JDK.toString(),
                "CLASSPATH", ".", "PATH", JDK.resolve("bin") + ":" + System.getenv("PATH")));
        return builder.redirectErrorStream(true).start();
    }

    static String run(String command, int status) throws Exception {
        Process process = start(command);
        String output = new String(process.getInputStream().readAllBytes());
        expect(process.waitFor() == status, command + " exited with " + process.exitValue() + ":\n" + output);
        return output;
    }

    static String run(String command) throws Exception {
        return run(command, 0);
    }

    static void expect(boolean holds, String complaint) {
        if (!holds) throw new AssertionError(complaint);
    }

    static void expectEqual(String what, Object found, Object wanted) {
        expect(Objects.equals(found, wanted), what + ": " + found + " instead of " + wanted);
    }

    static String find(String text, String regex) {
        var match = Pattern.compile(regex, Pattern.MULTILINE).matcher(text);
        expect(match.find(), "no " + regex + " in:\n" + text);
        return match.group(match.groupCount());
    }

    static void await(Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            expect(tries < 1200, "waited two minutes in vain");
            Thread.sleep(100);
        }
    }

    record Recording(List<RecordedEvent> events) {
        static Recording read(String name) throws IOException {
            return new Recording(RecordingFile.readAllEvents(folder.resolve(name)));
        }

        List<RecordedEvent> of(String type) {
            return events.stream().filter(e -> e.getEventType().getName().equals("jdk." + type)).toList();
        }

        long count(String type) {
            return of(type).size();
        }

        long sum(String type, ToLongFunction<RecordedEvent> figure) {
            return of(type).stream().mapToLong(figure).sum();
        }

        long nanos(String type) {
            return sum(type, event -> event.getDuration().toNanos());
        }
    }

    static long statistic(String section, String key) throws IOException {
        String json = Files.readString(folder.resolve("s.json"));
        return Long.parseLong(find(json, "(?s)\"" + section + "\": ?\\{.*?\"" + key + "\\w*\": ?(\\d+)"));
    }

    static void everyEventAddsUp() throws Exception {
        run(RECORD + ",settings=profile,path-to-gc-roots=true,maxchunksize=64k -XX:StatisticsFile=s.json -Xmn4m -Xbatch"
                + " -XX:NativeMemoryTracking=summary -XX:ReservedCodeCacheSize=64k -XX:CompileThreshold=50 Busy 1");
        Recording r = Recording.read("r.jfr");
        Set<String> declared = Pattern.compile("`(jdk\\.\\w+)`").matcher(run("\"$VM\" -XX:StartFlightRecording:help"))
                .results().map(match -> match.group(1)).collect(Collectors.toCollection(TreeSet::new));
        expect(declared.size() > 20, "few types: " + declared);
        r.events().forEach(event -> declared.remove(event.getEventType().getName()));
        expectEqual("types without an event", declared, Set.of("jdk.GCPhaseConcurrent")); // of another collector

        for (String type : List.of("SafepointBegin", "SafepointEnd", "ExecuteVMOperation")) {
            expectEqual(type, r.count(type), statistic("safepoints", "count"));
        }
        expectEqual("time at safepoints", r.nanos("SafepointBegin") + r.nanos("ExecuteVMOperation")
                + r.nanos("SafepointEnd"), statistic("safepoints", "total_time"));
        expectEqual("collections", r.count("GarbageCollection"),
                statistic("gc", "young_collections") + statistic("gc", "full_collections"));
        expectEqual("pauses", r.nanos("GarbageCollection"),
                statistic("gc", "young_time") + statistic("gc", "full_time"));
        expectEqual("refills", r.count("ObjectAllocationInNewTLAB"), statistic("tlab", "refills"));
        expectEqual("bytes outside TLABs", r.sum("ObjectAllocationOutsideTLAB", e -> e.getLong("allocationSize")),
                statistic("tlab", "eden_bytes") + statistic("tlab", "old_bytes"));
        Map<Long, Long> allocated = r.of("ThreadAllocationStatistics").stream().collect(Collectors.toMap(
                e -> e.getThread("thread").getJavaThreadId(), e -> e.getLong("allocated"), Math::max));
        long total = statistic("tlab", "allocated_bytes");
        expectEqual("allocated bytes", allocated.values().stream().mapToLong(n -> n).sum(), total);
        // No sample stands for the bytes after the last one, which may be 1.5 intervals of total / 64.
        double share = (double) r.sum("ObjectAllocationSample", e -> e.getLong("weight")) / total;
        expect(share > 0.97 && share <= 1, "sampled share: " + share);
        expectEqual("compilations", r.sum("Compilation", e -> e.getBoolean("succeded") ? 1 : 0),
                statistic("compiler", "compilations"));
        expectEqual("sweeps", r.count("SweepCodeCache"), statistic("sweeper", "traversals"));
        expectEqual("full caches", r.count("CodeCacheFull"), statistic("sweeper", "full_count"));
        expect(r.of("ExecutionSample").stream().flatMap(e -> e.getStackTrace().getFrames().stream())
                .anyMatch(frame -> frame.getMethod().getName().equals("allocate")), "no sample in Busy.allocate");
        expectEqual("blocked thread", r.of("JavaMonitorEnter").get(0).getThread().getJavaName(), "rival \"\u00fc\"");
        readWithTool(Path.of(System.getProperty("tools.home", JDK.toString()), "bin/jfr"), r);
    }

    static void readWithTool(Path tool, Recording recording) throws Exception {
        String jfr = "'" + tool + "' ";
        String summary = run(jfr + "summary r.jfr");
        expect(Integer.parseInt(find(summary, "Chunks: (\\d+)")) > 2, "too few chunks:\n" + summary);
        expectEqual("summary", Long.parseLong(find(summary, "jdk.GarbageCollection +(\\d+)")),
                recording.count("GarbageCollection"));
        String events = recording.events().size() + "\n";
        expectEqual("print", run("set -o pipefail; " + jfr + "print r.jfr | grep -c '^jdk[.].* {'"), events);
        expectEqual("json", run("set -o pipefail; " + jfr + "print --json r.jfr | grep -c '\"startTime\"'"), events);
    }

    static void chainsKeepBothEnds() throws Exception {
        run(RECORD + ",path-to-gc-roots=true DeepList 50000");
        long longest = 0;
        for (RecordedEvent sample : Recording.read("r.jfr").of("OldObjectSample")) {
            if (!sample.getClass("object.type").getName().equals("Node")) continue;
            expectEqual("root", sample.getString("root.description"), "static field DeepList.history");
            expect(sample.getLong("lastKnownHeapUsage") > 0, "a sample knows of no heap in use");
            List<String> fields = new ArrayList<>();
            long skipped = 0;
            for (RecordedObject hop = sample.getValue("object.referrer"); hop != null; hop = hop.getValue("object.referrer")) {
                fields.add(hop.getString("field.name"));
                skipped += hop.getInt("skip");
            }
            expect(skipped == 0 ? fields.size() <= 200 : fields.size() == 200, fields.size() + " hops");
            expectEqual("first hop", fields.get(fields.size() - 1), "history");
            longest = Math.max(longest, fields.size() + skipped);
        }
        expect(longest > 45_000 && longest <= 50_000, "the longest chain has " + longest + " hops");
    }

    static void expectFirstEntry(String arguments, int status, String holder) throws Exception {
        String report = run("\"$VM\" -XX:+PrintLeakReport " + arguments, status);
        expectEqual(arguments, find(report, "^1\\. (.*) holds"), holder);
    }

    static void firstEntryIsGuilty() throws Exception {
        expectFirstEntry("StaticCache", 0, "StaticCache.responses");
        expectFirstEntry("-Xmx16m StaticCache forever", 1, "StaticCache.responses");
        expectFirstEntry("ForgottenListener", 0, "EventBus.listeners");
        expectFirstEntry("ThreadLocalLeak", 0, "the ThreadLocal in ThreadLocalLeak.auditTrail");
        expectFirstEntry("DeepList", 0, "DeepList.history");
        expectFirstEntry("LoaderLeak", 0, "LoaderLeak.registry");
        expectFirstEntry("-XX:+SampleAtTLABRefills DeepList", 0, "DeepList.history");
        expectFirstEntry("Holders nested", 0, "Holders$Topic.backlog");
        expectFirstEntry("Holders soft", 0, "a SoftReference");
        for (String tier : List.of("-Xint", "-Xbatch")) {
            expectFirstEntry(tier + " -Xmx16m Holders local", 1, "local variable pending of Holders.overflow");
        }
        find(run("\"$VM\" -XX:+PrintLeakReport DeepList"), "Node\\.next x 9\\d,\\d{3} +-> Node$");
        expect(!run("\"$VM\" -XX:+PrintLeakReport Holders weak").contains("Holders.fill"), "a weak reference holds");
    }

    static void seededRunIsUndisturbed() throws Exception {
        String flags = " -XX:Seed=5 -Xmn4m -Xlog:gc,safepoint,schedule=trace,gc+tlab=debug Busy 0";
        String plain = run("\"$VM\"" + flags);
        expect(plain.equals(run(RECORD + ",settings=profile" + flags)), "recording changed the run's log");
        expect(Recording.read("r.jfr").count("ExecutionSample") > 10, "a seeded run has no samples");
    }

    static void limitsHold() throws Exception {
        run(RECORD + ",settings=profile,maxsize=256k -XX:AllocationSampleInterval=4k Busy 0");
        expect(Files.size(folder.resolve("r.jfr")) <= 256 * 1024, "the file is larger than maxsize");
        expect(Recording.read("r.jfr").of("GarbageCollection").stream()
                .anyMatch(e -> e.getString("cause").equals("System.gc()")), "the newest events are missing");
        run(RECORD + ",duration=500ms Busy 2");
        Recording early = Recording.read("r.jfr");
        expect(early.count("ClassLoad") > 0 && early.of("GarbageCollection").stream()
                .noneMatch(e -> e.getString("cause").equals("System.gc()")), "duration was not obeyed");
    }

    static void failuresLeaveAReadableFile() throws Exception {
        find(run("ulimit -f 150; " + RECORD + ",settings=profile,maxchunksize=16k Busy 0"),
                "(?s)The recording has stopped.*done");
        expect(Recording.read("r.jfr").count("ClassLoad") > 0, "nothing is left after a full disk");

        Process vm = start("exec \"$VM\" -XX:StartFlightRecording:filename=killed.jfr Busy 600");
        try {
            await(() -> folder.resolve("killed.jfr").toFile().length() > 50_000);
            run("kill -STOP " + vm.pid()); // lets a write that has begun end
            Thread.sleep(200);
        } finally {
            vm.destroyForcibly().waitFor();
        }
        expect(Recording.read("killed.jfr").count("ClassLoad") > 0, "nothing is left after a kill");
    }

    static void badOptionsAreRefused() throws Exception {
        find(run("\"$VM\" -XX:StartFlightRecording:filename=no/such/r.jfr Busy 0", 1), "Cannot write .*no/such/r.jfr");
        find(run("mkfifo pipe; \"$VM\" -XX:StartFlightRecording=filename=pipe Busy 0", 1), "not an ordinary file");
        for (String option : List.of("settings=all", "duration=5", "duration=999999999999d", "maxsize=1", "colour=red",
                "path-to-gc-roots=yes", "name")) {
            find(run(RECORD + "," + option + " Busy 0", 1), "^Error: .*" + option.split("=")[0]);
        }
    }

    static void jcmdControlsIt() throws Exception {
        Process vm = start("exec \"$VM\" -Xint Busy 600");
        try {
            expectEqual("first line", vm.inputReader().readLine(), "started");
            String jcmd = "jcmd " + vm.pid() + " ";
            find(run(jcmd + "GC.leaks", 1), "Run JFR.start");
            find(run(jcmd + "JFR.start name=one 'filename=\"a b.jfr\"'"), "Started recording 1");
            find(run(jcmd + "JFR.start", 1), "only one");
            find(run(jcmd + "JFR.check"), "name=one .*running");
            find(run(jcmd + "GC.leaks"), "^(Alive|No sampled object)");
            run(jcmd + "JFR.dump name=one filename=copy.jfr path-to-gc-roots=true");
            find(run(jcmd + "JFR.stop name=1"), "Stopped recording \"one\"");
            find(run(jcmd + "JFR.check"), "No available recordings");
            long copied = Recording.read("copy.jfr").count("GarbageCollection");
            expect(copied > 0 && copied <= Recording.read("a b.jfr").count("GarbageCollection"), "a wrong copy");
        } finally {
            vm.destroy();
            vm.waitFor();
        }
    }

    static void stepperAnswers() throws Exception {
        String session = run("printf '%s\\n' 'break StaticCache.java:21' continue tlabs leaks 'why responses'"
                + " | \"$VM\"-lab step StaticCache");
        expectEqual("exact bytes", find(session, "(\\d+) +\\d+ +StaticCache.respond\\(StaticCache.java:13"), "20160000");
        expectEqual("first entry", find(session, "^1\\. (.*) holds"), "StaticCache.responses");
        find(session, "why responses\nroot: static field StaticCache.responses");
    }

    static void docsAreCurrent() throws Exception {
        expect(Files.readString(root.resolve("docs/use/recordings.md")).endsWith(run("\"$VM\" -XX:StartFlightRecording:help")),
                "docs/use/recordings.md should end with the output of cortado -XX:StartFlightRecording:help");
    }

    public static void main(String[] args) throws Exception {
        Map<String, Check> checks = new LinkedHashMap<>();
        checks.put("leaks", CheckRecorder::firstEntryIsGuilty);
        checks.put("chains", CheckRecorder::chainsKeepBothEnds);
        checks.put("events", CheckRecorder::everyEventAddsUp);
        checks.put("seeded", CheckRecorder::seededRunIsUndisturbed);
        checks.put("limits", CheckRecorder::limitsHold);
        checks.put("failures", CheckRecorder::failuresLeaveAReadableFile);
        checks.put("options", CheckRecorder::badOptionsAreRefused);
        checks.put("jcmd", CheckRecorder::jcmdControlsIt);
        if (Files.exists(Path.of(args[0] + "-lab"))) checks.put("stepper", CheckRecorder::stepperAnswers);
        checks.put("docs", CheckRecorder::docsAreCurrent);
        cortado = Path.of(args[0]).toAbsolutePath().toString();
        root = Path.of(args[1]).toAbsolutePath();
        folder = Files.createTempDirectory("cortado-recorder");
        run("javac -g -encoding UTF-8 -d . \"$ROOT\"/samples/leaks/*.java \"$ROOT\"/tests/services/recorder/{Busy,Holders}.java");

        boolean allPassed = true;
        for (String name : args.length > 2 ? List.of(args).subList(2, args.length) : checks.keySet()) {
            try {
                checks.get(name).run();
                System.out.println("ok " + name);
            } catch (AssertionError | IOException failure) {
                System.out.println("FAILED " + name + ", in " + folder + ": " + failure);
                allPassed = false;
            }
        }
        if (allPassed) run("rm -r \"$PWD\"");
        System.exit(allPassed ? 0 : 1);
    }
}
