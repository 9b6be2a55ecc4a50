package mutants;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs in the VM under test, as {@code Judge CORPUS FIRST COUNT VERSION DETAIL}. It loads and links each mutant in a
 * loader of its own, and prints one line: the error, or "accepted" and a hash of its {@link Interview}. If DETAIL is
 * true, it prints the interview instead of the hash.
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
            new Judge(mutant.folder()).judge(mutant.bytes(), Boolean.parseBoolean(args[4]));
        }
    }

    private void judge(byte[] bytes, boolean inDetail) {
        Class<?> type;
        try {
            type = defineClass(null, bytes, 0, bytes.length);
            type.getFields(); // Links it, and runs nothing.
        } catch (LinkageError | SecurityException error) {
            print(error.toString());
            return;
        }
        List<String> answers = Interview.of(type);
        if (inDetail) {
            answers.forEach(Judge::print);
        } else {
            print(ACCEPTED + " " + answers.hashCode());
        }
    }

    private static void print(String text) {
        System.out.println(text.substring(0, Math.min(text.length(), 400)).replaceAll("[^ -~]", " "));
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
