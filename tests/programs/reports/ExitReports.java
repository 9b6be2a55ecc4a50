// Runs itself in a second VM, with the flags that ask for reports, and reads what that wrote.
// skip java: the flags are cortado's
// skip gc-stress: the second VM would not inherit the flag
// skip sanitized: NMT cannot explain ASan's own memory
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.zip.Deflater;

public class ExitReports {
    static final Path JSON = Path.of("my statistics.json");
    static final List<Object> kept = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            work(args[0]);
            System.exit(0);
        }
        statistics();
        footprints();
        refusals();
    }

    static void statistics() throws Exception {
        String text = run("odd thread", "-XX:+PrintTLABStatistics", "-XX:+PrintSafepointStatistics");
        String json = Files.readString(JSON);
        System.out.println(json.contains("\"a \\\"b\\\"\\n\ud83d\ude00\ufffd\"")); // expect: true
        System.out.println(number(json, "full_collections\": ")); // expect: 1
        System.out.println(number(text, "allocated_bytes +") == number(json, "allocated_bytes\": ")); // expect: true
        System.out.println(number(text, "  count +") == number(json, "\"count\": ")); // expect: true
        System.out.println(json.contains("\"nmt\"")); // expect: false
    }

    static void footprints() throws Exception {
        for (String job : List.of("hello", "threads", "javac", "zlib", "buffers")) {
            String text = run(job, "-XX:+PrintNMTStatistics");
            String json = Files.readString(JSON);
            double share = Math.abs(number(json, "unexplained\": ")) / (double) number(json, "rss\": ");
            System.out.println(job + (share <= 0.05 ? " is explained" : ":\n" + text));
        }
        // expect: hello is explained
        // expect: threads is explained
        // expect: javac is explained
        // expect: zlib is explained
        // expect: buffers is explained
        String other = Files.readString(JSON).split("\"Other\"")[1];
        System.out.println(number(other, "committed\": ") >> 20); // expect: 200
        System.out.println(number(other, "resident\": ") >> 20); // expect: 200
    }

    static void refusals() throws Exception {
        System.out.print(run("hello", "-XX:StatisticsFile=no/folder"));
        // expect: Error: Cannot write the statistics to 'no/folder': No such file or directory. Give -XX:StatisticsFile another path.
        // expect: status 1
        System.out.print(run("hello", "-XX:NativeMemoryTracking=on"));
        // expect: Error: -XX:NativeMemoryTracking=on is not valid. Use off, summary or detail.
        // expect: status 1
    }

    static void work(String job) throws Exception {
        switch (job) {
            case "odd thread" -> {
                Thread thread = new Thread(System::gc, "a \"b\"\n\ud83d\ude00\ud800");
                thread.start();
                thread.join();
            }
            case "threads" -> startThreads(500);
            case "buffers" -> {
                for (int i = 0; i < 200; i++) {
                    kept.add(ByteBuffer.allocateDirect(1 << 20));
                }
            }
            case "zlib" -> {
                // More than fits in one of malloc's 64 MB heaps, and none of it tracked.
                for (int i = 0; i < 300; i++) {
                    kept.add(new Deflater());
                }
            }
            case "javac" -> {
                Files.writeString(Path.of("A.java"), "class A { Object list = java.util.List.of(1); }");
                ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, "A.java");
            }
            default -> System.out.println(job);
        }
    }

    static void startThreads(int count) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            new Thread(() -> {
                started.countDown();
                while (true) {
                    LockSupport.park();
                }
            }).start();
        }
        started.await();
    }

    static String run(String job, String... flags) throws Exception {
        String vm = Path.of("/proc/self/exe").toRealPath().toString();
        List<String> command = new ArrayList<>(List.of(vm, "-Xmx512m", "-XX:StatisticsFile=" + JSON));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "ExitReports", job));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        return new String(process.getInputStream().readAllBytes()) + "status " + process.waitFor() + "\n";
    }

    static long number(String text, String before) {
        Matcher matcher = Pattern.compile(before + "(-?\\d+)").matcher(text);
        if (!matcher.find()) {
            throw new AssertionError(before + " is not in:\n" + text);
        }
        return Long.parseLong(matcher.group(1));
    }
}
