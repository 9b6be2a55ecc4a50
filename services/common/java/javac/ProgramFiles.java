import com.sun.tools.javac.api.ClientCodeWrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipFile;
import javax.tools.FileObject;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * The files as javac sees them. This serves as the source path, notes every folder and jar in which
 * javac looks for a class, and keeps the classes that it makes.
 */
@ClientCodeWrapper.Trusted // or else javac would wrap each file that is listed
final class ProgramFiles extends JdkClasses {
  /** They are written later, so that a full disk is not reported as an error in the program. */
  final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

  private final MainFile mainFile; // null if javac is given all the sources
  private final String cortadoJar;
  private final Inputs inputs;

  ProgramFiles(StandardJavaFileManager files, MainFile mainFile, String cortadoJar, Inputs inputs)
      throws IOException {
    super(files);
    this.mainFile = mainFile;
    this.cortadoJar = cortadoJar;
    this.inputs = inputs;
  }

  @Override
  public boolean hasLocation(Location location) {
    boolean isSourcePath = location == StandardLocation.SOURCE_PATH;
    return isSourcePath ? mainFile != null : super.hasLocation(location);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    try {
      if (location == StandardLocation.SOURCE_PATH) {
        return mainFile.siblingsIn(packageName);
      }
      Iterable<JavaFileObject> listed = super.list(location, packageName, kinds, recurse);
      return location == StandardLocation.CLASS_PATH ? onClassPath(packageName, listed) : listed;
    } catch (InvalidPathException unspellable) {
      // javac would report any other kind as a bug of its own.
      throw new IOException(SourceCompiler.explain(unspellable));
    }
  }

  private List<JavaFileObject> onClassPath(String packageName, Iterable<JavaFileObject> listed) {
    for (Path entry : fileManager.getLocationAsPaths(StandardLocation.CLASS_PATH)) {
      inputs.notePlace(
          Files.isDirectory(entry) ? entry.resolve(MainFile.pathOf(packageName)) : entry);
    }
    List<JavaFileObject> files = new ArrayList<>();
    listed.forEach(files::add);
    if (packageName.equals("cortado")) {
      files.add(new VmClass());
    }
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source source ? source.className : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, FileObject source) {
    return new SimpleJavaFileObject(source.toUri(), kind) {
      @Override
      public OutputStream openOutputStream() {
        classes.put(className, new ByteArrayOutputStream());
        return classes.get(className);
      }
    };
  }

  /** On the class path, its jar would have every compilation start the zip file system. */
  private final class VmClass extends ClassFile {
    VmClass() {
      super("cortado.VM");
    }

    @Override
    byte[] content() throws IOException {
      try (ZipFile jar = new ZipFile(cortadoJar)) {
        return jar.getInputStream(jar.getEntry(getName())).readAllBytes();
      }
    }
  }
}
