package common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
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

    /** A JDK of this release: {@link #JDK} itself, or the one that the tests use. */
    public static Optional<Path> installedJdk(int release) {
        String finder = ROOT.resolve("tests/tools/other-jdk").toString();
        try {
            Process search = new ProcessBuilder(finder, "find", String.valueOf(release), JDK.toString()).start();
            return Optional.ofNullable(search.inputReader().readLine()).map(Path::of);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether {@link #BUILD} was built with ASan and UBSan. */
    public static boolean isSanitized() throws IOException {
        Path settings = BUILD.resolve("CMakeCache.txt");
        return Files.exists(settings) && Files.readAllLines(settings).contains("CORTADO_SANITIZE:BOOL=ON");
    }

    public static Path jdk25() {
        return installedJdk(25).orElseThrow(() -> new ToolError("JDK 25 is not installed; see docs/internals/testing.md"));
    }

    /** The executable of the VM called "java", "java25", "cortado", "cortado25" (for JDK 25's library) or "baseline", which is another build of cortado. */
    public static Path vm(String name) {
        Path executable = switch (name) {
            case "java" -> JDK.resolve("bin/java");
            case "java25" -> jdk25().resolve("bin/java");
            case "cortado", "cortado25" -> BUILD.resolve("bin/cortado");
            case "baseline" -> Path.of(System.getenv("CORTADO_BASELINE"));
            default -> throw new ToolError("unknown VM '" + name + "': use java or cortado");
        };
        if (!Files.isExecutable(executable)) {
            throw new ToolError(executable + " is missing: run ./dev build");
        }
        return executable;
    }
}
