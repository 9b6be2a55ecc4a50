import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs javac for the launcher and for the labs. javac_command.hpp writes its command line:
 *
 * <pre>CORTADO_JAR  COUNT  (FOLDER MAIN_FILE)...  OPTION...</pre>
 *
 * <p>The javac command would refuse a byte order mark, and a public class in a file of another
 * name. Nor would it say what it looked at, which the cache has to know. Its API allows all three.
 */
public class SourceCompiler {
  static final int REJECTED = 10;
  static final int NO_ROOM = 11;

  public static void main(String[] arguments) {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      System.err.printf(
          "error: compiling needs the module jdk.compiler, and %s has none.%nInstall the whole JDK"
              + " (on Debian or Ubuntu: sudo apt install openjdk-%d-jdk-headless).%n",
          System.getProperty("java.home"), Runtime.version().feature());
      System.exit(REJECTED);
    }
    int firstOption = 2 + 2 * Integer.parseInt(arguments[1]);
    List<String> options = List.of(arguments).subList(firstOption, arguments.length);
    int status = 0;
    for (int job = 2; job < firstOption; job += 2) {
      status = Math.max(status, compile(arguments[job], arguments[job + 1], arguments[0], options));
    }
    Runtime.getRuntime().halt(status);
  }

  static int compile(String folder, String mainFile, String cortadoJar, List<String> options) {
    try {
      Compilation compilation = new Compilation(Path.of(folder), cortadoJar, options);
      if (mainFile.isEmpty()) {
        return compilation.compileFolder() ? 0 : REJECTED;
      }
      return compilation.compileProgram(Path.of(mainFile)) ? 0 : REJECTED;
    } catch (InvalidPathException unspellable) {
      System.err.println("error: " + explain(unspellable));
      return REJECTED;
    } catch (IllegalArgumentException badOption) {
      System.err.println(badOption.getMessage());
      return REJECTED;
    } catch (IOException notWritten) {
      return NO_ROOM;
    }
  }

  static String explain(InvalidPathException unspellable) {
    return "this locale cannot spell the path "
        + unspellable.getInput()
        + "\nChoose one that can: export LC_ALL=C.UTF-8";
  }
}
