import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** A source file. It is UTF-8, whatever the locale. */
final class Source extends SimpleJavaFileObject {
  final String className; // null for the main file, which may declare any
  private final Path path;
  private final String nameInMessages;
  private final Inputs inputs;

  Source(Path path, String nameInMessages, String className, Inputs inputs) {
    super(path.toUri(), Kind.SOURCE);
    this.path = path;
    this.nameInMessages = nameInMessages;
    this.className = className;
    this.inputs = inputs;
  }

  @Override
  public String getName() {
    return nameInMessages;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    boolean isSpecial = simpleName.endsWith("-info");
    return className == null && !isSpecial || super.isNameCompatible(simpleName, kind);
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
    inputs.noteSource(path);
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
