package common;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        return releaseOf(JDK).orElseThrow(() -> new ToolError(JDK + " is not a JDK: no file says which release it is"));
    }

    private static Optional<Integer> releaseOf(Path jdk) {
        try {
            Matcher version = Pattern.compile("JAVA_VERSION=\"(\\d+)").matcher(Files.readString(jdk.resolve("release")));
            return version.find() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
        } catch (IOException notAJdk) {
            return Optional.empty();
        }
    }

    /** A JDK of this release: {@link #JDK} itself, or one in /usr/lib/jvm or /opt. */
    public static Optional<Path> installedJdk(int release) {
        Stream<Path> installed = Stream.of("/usr/lib/jvm", "/opt")
                .map(folder -> new File(folder).listFiles())
                .filter(Objects::nonNull)
                .flatMap(Stream::of)
                .map(File::toPath);
        return Stream.concat(Stream.of(JDK), installed.sorted())
                .filter(jdk -> releaseOf(jdk).equals(Optional.of(release)))
                .findFirst();
    }

    /** The executable of the VM called "java", "java25", "cortado" or "baseline", which is another build of cortado. */
    public static Path vm(String name) {
        Path executable = switch (name) {
            case "java" -> JDK.resolve("bin/java");
            case "java25" -> installedJdk(25).orElseThrow().resolve("bin/java");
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
