import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A class that javac can read, although it is no file of its own. */
abstract class ClassFile extends SimpleJavaFileObject {
  // To parse a URI for each of thousands of classes would be slow, and javac goes by their names.
  private static final URI NOWHERE = URI.create("class:/");

  final String className;

  ClassFile(String className) {
    super(NOWHERE, Kind.CLASS);
    this.className = className;
  }

  abstract byte[] content() throws IOException;

  @Override
  public InputStream openInputStream() throws IOException {
    return new ByteArrayInputStream(content());
  }

  @Override
  public String getName() {
    return className.replace('.', '/') + ".class";
  }
}
