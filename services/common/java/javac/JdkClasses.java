import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import jdk.internal.jimage.BasicImageReader;
import jdk.internal.jimage.ImageLocation;

/**
 * Gives javac the JDK's classes straight from the image, lib/modules.
 *
 * <p>javac lists every package that a program touches, which is thousands of classes. Left to
 * itself it does so through the jrt file system, which builds a node and several paths for each.
 * For a small program that is nearly a third of its time.
 */
class JdkClasses extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private final BasicImageReader image =
      BasicImageReader.open(Path.of(System.getProperty("java.home"), "lib", "modules"));

  JdkClasses(StandardJavaFileManager otherFiles) throws IOException {
    super(otherFiles);
  }

  private record JdkModule(String name) implements Location {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isOutputLocation() {
      return false;
    }

    @Override
    public boolean isModuleOrientedLocation() {
      return false;
    }
  }

  @Override
  public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
    if (location != StandardLocation.SYSTEM_MODULES) {
      return super.listLocationsForModules(location);
    }
    Set<Location> modules = new LinkedHashSet<>();
    for (ImageLocation child : childrenOf("/modules")) {
      modules.add(new JdkModule(child.getFullName().substring("/modules/".length())));
    }
    return List.of(modules);
  }

  @Override
  public String inferModuleName(Location location) throws IOException {
    return location instanceof JdkModule ? location.getName() : super.inferModuleName(location);
  }

  @Override
  public boolean hasLocation(Location location) {
    return location instanceof JdkModule || super.hasLocation(location);
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (!(location instanceof JdkModule)) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> classes = new ArrayList<>();
    String prefix = packageName.isEmpty() ? "" : packageName + ".";
    String folder = "/modules/" + location.getName() + "/" + packageName.replace('.', '/');
    // The image has each string once, so one comparison of texts is enough for a whole folder.
    int classExtension = -1;
    for (ImageLocation child : childrenOf(folder)) {
      if (child.getExtensionOffset() == classExtension || child.getExtension().equals("class")) {
        classExtension = child.getExtensionOffset();
        classes.add(new JdkClass(prefix.concat(child.getBase()), child));
      }
    }
    return classes;
  }

  @Override
  public JavaFileObject getJavaFileForInput(
      Location location, String className, JavaFileObject.Kind kind) throws IOException {
    if (!(location instanceof JdkModule)) {
      return super.getJavaFileForInput(location, className, kind);
    }
    String file = className.replace('.', '/') + kind.extension;
    ImageLocation found = image.findLocation(location.getName(), file);
    return found == null ? null : new JdkClass(className, found);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ClassFile own ? own.className : super.inferBinaryName(location, file);
  }

  /** In the image, the content of a folder is the offset of each child's attributes. */
  private List<ImageLocation> childrenOf(String folder) {
    List<ImageLocation> children = new ArrayList<>();
    ImageLocation found = image.findLocation(folder);
    if (found == null) {
      return children;
    }
    IntBuffer content =
        ByteBuffer.wrap(image.getResource(found)).order(image.getByteOrder()).asIntBuffer();
    int[] offsets = new int[content.remaining()];
    content.get(offsets);
    for (int offset : offsets) {
      children.add(new ImageLocation(image.getAttributes(offset), image.getStrings()));
    }
    return children;
  }

  private final class JdkClass extends ClassFile {
    private final ImageLocation location;

    JdkClass(String className, ImageLocation location) {
      super(className);
      this.location = location;
    }

    @Override
    byte[] content() {
      return image.getResource(location);
    }
  }
}
