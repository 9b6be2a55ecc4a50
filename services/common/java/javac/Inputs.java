import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What javac has looked at, in the form that compile_cache.hpp describes. */
final class Inputs {
  private final Set<String> items = new LinkedHashSet<>();

  void noteSource(Path file) {
    items.add("S" + file);
  }

  void notePlace(Path fileOrFolder) {
    items.add("P" + fileOrFolder.toAbsolutePath());
  }

  void noteTree(Path root) throws IOException {
    notePlace(root);
    if (Files.isDirectory(root)) {
      try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
        tree.filter(Files::isDirectory).forEach(this::notePlace);
      }
    }
  }

  String text() {
    return String.join("\0", items);
  }
}
