package mutants;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/** A class file with one byte changed. {@code folder} holds the other classes of its program. */
record Mutant(Path folder, Path file, int offset, byte[] bytes) {
    private static final int MAJOR_VERSION_OFFSET = 7;

    /** Each line of {@code corpus} is a folder, a tab and a file. A {@code version} of 0 keeps the file's. */
    static Mutant of(int seed, List<String> corpus, int version) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        String[] paths = corpus.get(random.nextInt(corpus.size())).split("\t");
        byte[] bytes = Files.readAllBytes(Path.of(paths[1]));
        if (version != 0) {
            bytes[MAJOR_VERSION_OFFSET] = (byte) version;
        }
        // The first half of a file is mostly names. The code, which has more ways to be wrong, comes later.
        int offset = random.nextInt(random.nextBoolean() ? 0 : bytes.length / 2, bytes.length);
        bytes[offset] = (byte) switch (random.nextInt(4)) {
            case 0 -> bytes[offset] + 1;
            case 1 -> bytes[offset] - 1;
            case 2 -> bytes[offset] ^ 1 << random.nextInt(8);
            default -> bytes[offset] + random.nextInt(1, 256);
        };
        return new Mutant(Path.of(paths[0]), Path.of(paths[1]), offset, bytes);
    }
}
