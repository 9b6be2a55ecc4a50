import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;

/**
 * The file of {@code cortado Foo.java}: which of its classes runs, and where the other sources are.
 * Both depend on its text, which javac parses before it looks for any other file.
 */
final class MainFile implements TaskListener {
  final Source source;
  String mainClass; // null if it declares no class
  private final Path path;
  private final Inputs inputs;
  private String mainPackage;

  MainFile(Path path, Inputs inputs) {
    this.source = new Source(path, path.toString(), null, inputs);
    this.path = path;
    this.inputs = inputs;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.PARSE && mainPackage == null) {
      findMainClass(event.getCompilationUnit());
    }
  }

  /**
   * As under the newest java, it is the first class in the file, or the one that is named like the
   * file if the first has no main method.
   */
  private void findMainClass(CompilationUnitTree unit) {
    mainPackage = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
    ClassTree chosen = null;
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type && (chosen == null || isBetter(type, chosen))) {
        chosen = type;
      }
    }
    if (chosen != null) {
      mainClass = qualify(mainPackage, chosen.getSimpleName().toString());
    }
  }

  private boolean isBetter(ClassTree type, ClassTree first) {
    return path.getFileName().toString().equals(type.getSimpleName() + ".java")
        && declaresMain(type)
        && !declaresMain(first);
  }

  private static boolean declaresMain(ClassTree type) {
    return type.getMembers().stream()
        .anyMatch(member -> member instanceof MethodTree m && m.getName().contentEquals("main"));
  }

  private static String qualify(String packageName, String simpleName) {
    return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
  }

  static Path pathOf(String packageName) {
    return Path.of(packageName.replace('.', '/'));
  }

  /** The main file's folder holds its package, whatever that folder is called. */
  private Path sourceFolder(String packageName) {
    Path folder = path.getParent() == null ? Path.of(".") : path.getParent();
    if (packageName.equals(mainPackage)) {
      return folder;
    }
    Path root = folder;
    Path packagePath = pathOf(mainPackage);
    if (!mainPackage.isEmpty() && folder.toAbsolutePath().normalize().endsWith(packagePath)) {
      root = folder.resolve("../".repeat(packagePath.getNameCount())).normalize();
    }
    return root.resolve(pathOf(packageName));
  }

  List<JavaFileObject> siblingsIn(String packageName) throws IOException {
    Path folder = sourceFolder(packageName);
    inputs.notePlace(folder);
    List<JavaFileObject> sources = new ArrayList<>();
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return sources;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (name.endsWith(".java") && Files.isRegularFile(file) && !Files.isSameFile(file, path)) {
          String className = qualify(packageName, name.substring(0, name.lastIndexOf('.')));
          sources.add(new Source(file, file.toString(), className, inputs));
        }
      }
    }
    return sources;
  }
}
