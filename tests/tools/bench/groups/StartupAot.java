package bench.groups;

import bench.Group;
import bench.Measurement;
import bench.Race;
import bench.Settings;
import bench.Target;
import bench.Workload;
import common.Compiler;
import common.Program;
import common.Project;
import common.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

public final class StartupAot implements Group {
    /** Stands for the file of each workload's own cache. */
    private static final String CACHE = "PROGRAM.aot";
    private static final String JAVA = "java25 -XX:+UseSerialGC";

    @Override
    public String description() {
        return "short programs on JDK 25's library, against JDK 25 with an AOT cache made for each";
    }

    @Override
    public void run(Settings settings) throws Exception {
        List<Workload> workloads = new ArrayList<>();
        for (Program program : settings.workloads("startup")) {
            Workload workload = inJar(program);
            // Each VM gets one run to prepare: java writes its cache, and cortado its boot image.
            Measurement.take(JAVA + " -XX:AOTCacheOutput=" + CACHE, workload);
            Measurement.take("cortado25", workload);
            workloads.add(workload);
        }
        // With AOTMode=on, java fails if it cannot use the cache.
        Race race = new Race("cortado25", JAVA + " -XX:AOTMode=on -XX:AOTCache=" + CACHE, settings.runs().orElse(11));
        settings.scoreboard().add("Start-up, AOT", Target.NONE.faster(2), race.run(workloads));
    }

    /** An AOT cache takes no classes from a folder. */
    private static Workload inJar(Program program) throws Exception {
        Path folder = Files.createDirectories(Project.BUILD.resolve("bench-aot"));
        Path jar = folder.resolve(program.name() + ".jar");
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err,
                "--create", "--file", jar.toString(), "-C", Compiler.compile(program).toString(), ".") != 0) {
            throw new ToolError("could not write " + jar);
        }
        String cache = folder.resolve(program.name() + ".aot").toString();
        return new Workload(program.name(), vm -> program.command(
                vm.stream().map(word -> word.replace(CACHE, cache)).toList(), List.of(), jar, program.words("args")));
    }
}
