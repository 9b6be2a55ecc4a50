import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.JavacTool;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Fills one folder with the files that compile_cache.hpp describes. An IOException means that they
 * could not be written. Nothing has been printed then, since the caller will try another folder.
 */
final class Compilation {
  private static final Charset OF_FILE_NAMES =
      Charset.forName(System.getProperty("sun.jnu.encoding"));

  private final JavacTool javac = JavacTool.create();
  private final StandardJavaFileManager standardFiles =
      javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
  private final List<String> options = new ArrayList<>(List.of("-g", "-proc:none"));
  private final StringWriter messages = new StringWriter();
  private final Inputs inputs = new Inputs();
  private final Path folder;
  private final String cortadoJar;

  Compilation(Path folder, String cortadoJar, List<String> moreOptions) throws IOException {
    this.folder = folder;
    this.cortadoJar = cortadoJar;
    options.addAll(moreOptions);
    standardFiles.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of());
    write("started", new byte[0]);
  }

  /** Compiles the file, and the sources that it names. Returns false if they have errors. */
  boolean compileProgram(Path path) throws IOException {
    MainFile mainFile = new MainFile(path, inputs);
    if (!compile(List.of(mainFile.source), mainFile)) {
      return reject("error: compilation failed\n");
    }
    if (mainFile.mainClass == null) {
      return reject("error: no class declared in source file\n");
    }
    noteModules(StandardLocation.MODULE_PATH);
    noteModules(StandardLocation.UPGRADE_MODULE_PATH);
    write("main-class", mainFile.mainClass.getBytes(OF_FILE_NAMES));
    return accept(inputs.text());
  }

  /** Compiles all that is in the folder's src. Those are no inputs, as nothing can change them. */
  boolean compileFolder() throws IOException {
    Path root = folder.resolve("src");
    List<Source> sources = new ArrayList<>();
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
        String name = root.relativize(file).toString();
        sources.add(new Source(file, name, name.replace(".java", "").replace('/', '.'), inputs));
      }
    }
    return compile(sources, null) ? accept("") : reject("");
  }

  private boolean compile(List<Source> sources, MainFile mainFile) throws IOException {
    ProgramFiles files = new ProgramFiles(standardFiles, mainFile, cortadoJar, inputs);
    JavacTask task = javac.getTask(messages, files, null, options, null, sources);
    if (mainFile != null) {
      task.addTaskListener(mainFile);
    }
    if (!task.call()) {
      return false;
    }
    for (Map.Entry<String, ByteArrayOutputStream> made : files.classes.entrySet()) {
      write("classes/" + made.getKey().replace('.', '/') + ".class", made.getValue().toByteArray());
    }
    return true;
  }

  private void noteModules(StandardLocation location) throws IOException {
    if (standardFiles.hasLocation(location)) {
      for (Path entry : standardFiles.getLocationAsPaths(location)) {
        inputs.noteTree(entry);
      }
    }
  }

  /** The list of inputs comes last, and by a rename: it tells the cache that all is there. */
  private boolean accept(String listOfInputs) throws IOException {
    write("inputs.part", listOfInputs.getBytes(OF_FILE_NAMES));
    Files.move(folder.resolve("inputs.part"), folder.resolve("inputs"));
    System.err.print(messages);
    return true;
  }

  private boolean reject(String lastLine) {
    System.err.print(messages + lastLine);
    return false;
  }

  private void write(String name, byte[] content) throws IOException {
    File file = folder.resolve(name).toFile();
    file.getParentFile().mkdirs();
    try (FileOutputStream out = new FileOutputStream(file)) {
      out.write(content);
    }
  }
}
