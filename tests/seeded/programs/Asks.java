import java.io.File;
import java.io.FileInputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a program asks of the machine is answered truly. */
public class Asks {
    public static void main(String[] args) throws Exception {
        for (String key : args) {
            System.out.println(key + "=" + System.getProperty(key));
        }
        System.out.println(new File("a").getAbsolutePath() + " " + Path.of("b").toAbsolutePath());
        Path classes = Path.of(Asks.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        System.out.println(classes.toRealPath() + " " + classes.toFile().getCanonicalPath());
        System.out.println(Files.walk(classes).count());
        if (Files.isRegularFile(classes)) {
            File jar = classes.toFile();
            System.out.println(jar.length() + " " + jar.lastModified() + " " + jar.canRead() + " " + Files.exists(classes));
            System.out.println(Files.readAllBytes(classes).length + " " + new FileInputStream(jar).read());
            System.out.println(Files.isReadable(classes) + " " + Files.exists(classes.resolveSibling("g")));
        }
        System.out.println(new ProcessBuilder("true").start().waitFor());
    }
}
