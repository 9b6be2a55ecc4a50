package common;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where things are. The java-tool script sets the properties. */
public final class Project {
    public static final Path ROOT = Path.of(System.getProperty("cortado.root"));
    public static final Path BUILD = Path.of(System.getProperty("cortado.build"));
    public static final Path JDK = Path.of(System.getProperty("java.home"));
    public static final Path VM_JAR = BUILD.resolve("lib/cortado.jar");

    private Project() {}

    /** The executable of the VM called "java", "cortado" or "baseline", which is another build of cortado. */
    public static Path vm(String name) {
        Path executable = switch (name) {
            case "java" -> JDK.resolve("bin/java");
            case "cortado" -> BUILD.resolve("bin/cortado");
            case "baseline" -> Path.of(System.getenv("CORTADO_BASELINE"));
            default -> throw new ToolError("unknown VM '" + name + "': use java or cortado");
        };
        if (!Files.isExecutable(executable)) {
            throw new ToolError(executable + " is missing: run ./dev build");
        }
        return executable;
    }
}
