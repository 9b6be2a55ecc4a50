// Every native method of java.base is bound, but for exactly those that docs/use/jdks.md lists.
// skip java: it asks cortado.VM
// skip gc-stress: it loads every class of java.base
// skip seeded: it loads every class of java.base
import cortado.VM;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

public class NativeMethods {
    static native void nowhere();

    static List<String> classesOfJavaBase() throws Exception {
        Path module = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base");
        try (Stream<Path> files = Files.walk(module)) {
            return files.map(file -> module.relativize(file).toString())
                    .filter(name -> name.endsWith(".class") && name.contains("/"))
                    .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.'))
                    .toList();
        }
    }

    // A row is | `class` | `method`, `method` or "all" | releases | why |.
    static Set<String> documented() throws Exception {
        Set<String> names = new TreeSet<>();
        for (String line : Files.readAllLines(Path.of(System.getenv("CORTADO_ROOT"), "docs/use/jdks.md"))) {
            String[] cells = line.replaceAll("[` ]", "").split("\\|");
            if (line.startsWith("| `") && cells.length == 5 && cells[3].contains("" + Runtime.version().feature())) {
                Stream.of(cells[2].split(",")).forEach(method -> names.add(cells[1] + "." + method));
            }
        }
        return names;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(List.of(VM.unboundNatives(NativeMethods.class))); // expect: [nowhere]

        Set<String> documented = documented();
        Set<String> unbound = new TreeSet<>();
        List<String> classes = classesOfJavaBase();
        for (String name : classes) {
            for (String method : VM.unboundNatives(Class.forName(name, false, null))) {
                unbound.add(name + "." + (documented.contains(name + ".all") ? "all" : method));
            }
        }
        System.out.println(classes.size() > 6000); // expect: true
        System.out.println(unbound.stream().filter(name -> !documented.contains(name)).toList()); // expect: []
        System.out.println(documented.stream().filter(name -> !unbound.contains(name)).toList()); // expect: []
    }
}
