package mutants;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs in the VM under test, as {@code Judge CORPUS FIRST COUNT VERSION}. It loads and links each
 * mutant in a loader of its own, and prints one line: "accepted", or the error.
 */
public final class Judge extends ClassLoader {
    static final String ACCEPTED = "accepted";

    private final Path folder;

    private Judge(Path folder) {
        super(getPlatformClassLoader());
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException {
        List<String> corpus = Files.readAllLines(Path.of(args[0]));
        int first = Integer.parseInt(args[1]);
        for (int seed = first; seed < first + Integer.parseInt(args[2]); seed++) {
            Mutant mutant = Mutant.of(seed, corpus, Integer.parseInt(args[3]));
            System.out.println(new Judge(mutant.folder()).verdict(mutant.bytes()));
        }
    }

    private String verdict(byte[] bytes) {
        try {
            defineClass(null, bytes, 0, bytes.length).getFields(); // Links it, and runs nothing.
            return ACCEPTED;
        } catch (LinkageError | SecurityException error) {
            StringBuilder line = new StringBuilder();
            for (char c : error.toString().toCharArray()) {
                line.append(c >= ' ' && c <= '~' ? c : ' ');
            }
            return line.substring(0, Math.min(line.length(), 200));
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException | IllegalArgumentException e) {
            throw new ClassNotFoundException(name);
        }
    }
}
