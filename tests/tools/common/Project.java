package common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where things are. The java-tool script sets the properties. */
public final class Project {
    public static final Path ROOT = Path.of(System.getProperty("cortado.root"));
    public static final Path BUILD = Path.of(System.getProperty("cortado.build"));
    /** The JDK that programs run on, which may be newer than the one that runs this tool. */
    public static final Path JDK = Path.of(System.getProperty(
            System.getProperty("cortado.jdk", "").isEmpty() ? "java.home" : "cortado.jdk"));
    public static final Path VM_JAR = BUILD.resolve("lib/cortado.jar");

    private Project() {}

    /** The feature release of {@link #JDK}, such as 17. */
    public static int release() {
        try {
            String description = Files.readString(JDK.resolve("release"));
            Matcher version = Pattern.compile("JAVA_VERSION=\"(\\d+)").matcher(description);
            if (!version.find()) {
                throw new ToolError(JDK + " does not say which release it is");
            }
            return Integer.parseInt(version.group(1));
        } catch (IOException e) {
            throw new ToolError(JDK + " is not a JDK: " + e);
        }
    }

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
