// Writes a jar, loads a class from it, reads it as a file system, and inflates while another thread collects.
import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.*;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

public class JarsAndZips {
    public static class Plugin {
        @Override public String toString() { return "plugin"; }
    }

    static void writeJar(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream plugin = ClassLoader.getSystemResourceAsStream("JarsAndZips$Plugin.class")) {
            out.putNextEntry(new JarEntry("JarsAndZips$Plugin.class"));
            plugin.transferTo(out);
            out.putNextEntry(new JarEntry("données/note.txt"));
            out.write("inside".getBytes());
        }
    }

    static boolean survivesGzip(byte[] data) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(data);
        }
        return Arrays.equals(data, new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes());
    }

    public static void main(String[] args) throws Exception {
        Path jar = Path.of("with space.jar");
        writeJar(jar);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Class<?> plugin = loader.loadClass("JarsAndZips$Plugin");
            System.out.println(plugin.getConstructor().newInstance() + " " + (plugin == Plugin.class));
            // expect: plugin false
        }
        try (JarFile file = new JarFile(jar.toFile())) {
            System.out.println(file.stream().map(JarEntry::getName).toList());
            // expect: [META-INF/MANIFEST.MF, JarsAndZips$Plugin.class, données/note.txt]
        }
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            System.out.println(Files.readString(zip.getPath("données/note.txt"))); // expect: inside
        }
        Files.delete(jar);

        Thread collector = new Thread(() -> { for (int i = 0; i < 5; i++) System.gc(); });
        collector.start();
        boolean intact = true;
        do {
            intact &= survivesGzip("the quick brown fox ".repeat(5000).getBytes());
        } while (collector.isAlive());
        System.out.println(intact); // expect: true
    }
}
