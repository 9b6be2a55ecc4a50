import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Runs javac for {@code cortado Foo.java}. It is built into cortado as text, and runs in a child
 * process, on the JDK's own java.
 *
 * <p>The javac command would refuse a byte order mark, and a public class in a file of another
 * name. Nor would it say what it looked at, which the cache has to know. Its API allows all three.
 *
 * <p>The arguments are a folder, the source file, and javac's options. The folder receives the
 * files that compile_cache.hpp describes. The status is {@link #REJECTED} if the program has errors.
 */
public class SourceCompiler {
  static final int REJECTED = 10;

  final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  final StandardJavaFileManager standardFiles =
      javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
  final Set<String> inputs = new TreeSet<>();
  final Path mainFile;
  String mainPackage = "";
  String mainClass;

  SourceCompiler(Path mainFile) {
    this.mainFile = mainFile;
  }

  public static void main(String[] arguments) throws IOException {
    Path output = Path.of(arguments[0]);
    List<String> options = List.of(arguments).subList(2, arguments.length);
    try {
      Files.createFile(output.resolve("started"));
      new SourceCompiler(Path.of(arguments[1])).compile(options, output);
    } catch (InvalidPathException unspellable) {
      System.err.println("error: this locale cannot spell the path " + unspellable.getInput());
      System.err.println("Choose one that can: export LC_ALL=C.UTF-8");
      System.exit(REJECTED);
    } catch (IllegalArgumentException rejection) {
      System.err.println(rejection.getMessage());
      System.exit(REJECTED);
    }
  }

  void compile(List<String> options, Path output) throws IOException {
    findMainClass(options);
    Path classes = Files.createDirectory(output.resolve("classes"));
    standardFiles.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
    List<Source> sources = List.of(new Source(mainFile, null));
    if (!javac.getTask(null, new Siblings(), null, options, null, sources).call()) {
      throw new IllegalArgumentException("error: compilation failed");
    }
    if (mainClass == null) {
      throw new IllegalArgumentException("error: no class declared in source file");
    }
    noteModules(StandardLocation.MODULE_PATH);
    noteModules(StandardLocation.UPGRADE_MODULE_PATH);

    Charset ofFileNames = Charset.forName(System.getProperty("sun.jnu.encoding"));
    Files.write(output.resolve("main-class"), mainClass.getBytes(ofFileNames));
    Files.write(output.resolve("inputs"), String.join("\0", inputs).getBytes(ofFileNames));
  }

  /**
   * As under the newest java, it is the first class in the file, or the one that is named like the
   * file if the first has no main method. Syntax errors are left for the real run.
   */
  void findMainClass(List<String> options) throws IOException {
    List<Source> sources = List.of(new Source(mainFile, null));
    JavacTask task =
        (JavacTask) javac.getTask(null, null, new DiagnosticCollector<>(), options, null, sources);
    CompilationUnitTree unit = task.parse().iterator().next();
    if (unit.getPackageName() != null) {
      mainPackage = unit.getPackageName().toString();
    }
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

  boolean isBetter(ClassTree type, ClassTree first) {
    return !declaresMain(first) && declaresMain(type) && isNamedLikeTheFile(type);
  }

  static boolean declaresMain(ClassTree type) {
    return type.getMembers().stream()
        .anyMatch(member -> member instanceof MethodTree m && m.getName().contentEquals("main"));
  }

  boolean isNamedLikeTheFile(ClassTree type) {
    return mainFile.getFileName().toString().equals(type.getSimpleName() + ".java");
  }

  static String qualify(String packageName, String simpleName) {
    return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
  }

  static Path pathOf(String packageName) {
    return Path.of(packageName.replace('.', '/'));
  }

  /** The main file's folder holds its package, whatever that folder is called. */
  Path sourceFolder(String packageName) {
    Path folder = mainFile.getParent() == null ? Path.of(".") : mainFile.getParent();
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

  void noteSource(Path file) {
    inputs.add("S" + file);
  }

  void notePlace(Path fileOrFolder) {
    inputs.add("P" + fileOrFolder.toAbsolutePath());
  }

  void noteModules(StandardLocation location) throws IOException {
    if (!standardFiles.hasLocation(location)) {
      return;
    }
    for (Path entry : standardFiles.getLocationAsPaths(location)) {
      notePlace(entry);
      if (Files.isDirectory(entry)) {
        try (Stream<Path> tree = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
          tree.filter(Files::isDirectory).forEach(this::notePlace);
        }
      }
    }
  }

  /** A source file. It counts as an input once javac reads it. */
  class Source extends SimpleJavaFileObject {
    final Path path;
    final String className; // null for the main file, which may declare any

    Source(Path path, String className) {
      super(path.toUri(), Kind.SOURCE);
      this.path = path;
      this.className = className;
    }

    @Override
    public String getName() {
      return path.toString();
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      boolean isSpecial = simpleName.endsWith("-info");
      return className == null && !isSpecial || super.isNameCompatible(simpleName, kind);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      noteSource(path);
      String text;
      try {
        text = Files.readString(path);
      } catch (CharacterCodingException notText) {
        throw new IOException("it is not UTF-8 text. Save it with the encoding UTF-8.");
      }
      if (text.startsWith("#!")) {
        return "//" + text.substring(2);
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
  }

  /** Serves as the source path, and notes every folder and jar in which javac looks for a class. */
  class Siblings extends ForwardingJavaFileManager<JavaFileManager> {
    Siblings() {
      super(standardFiles);
    }

    @Override
    public boolean hasLocation(Location location) {
      return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
        throws IOException {
      if (location == StandardLocation.SOURCE_PATH) {
        return sourcesIn(packageName);
      }
      if (location == StandardLocation.CLASS_PATH) {
        for (Path entry : standardFiles.getLocationAsPaths(location)) {
          notePlace(Files.isDirectory(entry) ? entry.resolve(pathOf(packageName)) : entry);
        }
      }
      return super.list(location, packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
      return file instanceof Source source
          ? source.className
          : super.inferBinaryName(location, file);
    }

    List<JavaFileObject> sourcesIn(String packageName) throws IOException {
      Path folder = sourceFolder(packageName);
      notePlace(folder);
      List<JavaFileObject> sources = new ArrayList<>();
      if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
        return sources;
      }
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.java")) {
        for (Path file : files) {
          String name = file.getFileName().toString().replaceFirst("\\.java$", "");
          if (Files.isRegularFile(file) && !Files.isSameFile(file, mainFile)) {
            sources.add(new Source(file, qualify(packageName, name)));
          }
        }
      }
      return sources;
    }
  }
}
