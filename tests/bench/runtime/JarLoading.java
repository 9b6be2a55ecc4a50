// Stresses class loading: writes a jar of many small classes, then loads, verifies and runs each.
// args: 8000
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

public class JarLoading {
    /** The pattern for the others, whose names are just as long. */
    public static class Part00000 implements IntSupplier {
        public int getAsInt() {
            int sum = 0;
            for (char letter : getClass().getName().toCharArray()) {
                sum += Character.isDigit(letter) ? letter : 1;
            }
            return sum;
        }
    }

    static String nameOf(int number) {
        return "Loaded$Number_" + (100_000 + number);
    }

    static void writeJar(Path jar, int count) throws IOException {
        String original = Part00000.class.getName();
        byte[] bytes = JarLoading.class.getResourceAsStream(original + ".class").readAllBytes();
        String pattern = new String(bytes, StandardCharsets.ISO_8859_1);
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            for (int number = 0; number < count; number++) {
                out.putNextEntry(new ZipEntry(nameOf(number) + ".class"));
                out.write(pattern.replace(original, nameOf(number)).getBytes(StandardCharsets.ISO_8859_1));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[0]);
        Path jar = Files.createTempFile("parts", ".jar");
        writeJar(jar, count);
        long checksum = 0;
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            for (int number = 0; number < count; number++) {
                checksum += ((IntSupplier) loader.loadClass(nameOf(number)).getConstructor().newInstance()).getAsInt();
            }
        }
        Files.delete(jar);
        System.out.println(checksum);
    }
}
