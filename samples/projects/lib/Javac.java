// Compiles a program with the JDK's javac, and runs it.
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

public class Javac extends ClassLoader {
    static final String SOURCE = """
            import java.util.*;
            import java.util.stream.*;

            public class Words {
                public static String longest(String text) {
                    Map<Integer, List<String>> byLength =
                        Arrays.stream(text.split(" ")).collect(Collectors.groupingBy(String::length));
                    return new TreeMap<>(byLength).lastEntry().getValue().get(0);
                }
            }
            """;

    /** A source to read, or a class file to write. */
    static final class InMemory extends SimpleJavaFileObject {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final String text;

        InMemory(String name, Kind kind, String text) {
            super(URI.create("memory:///" + name + kind.extension), kind);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }
    }

    static Class<?> compile(String className, String text) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        InMemory result = new InMemory(className, JavaFileObject.Kind.CLASS, "");
        JavaFileManager files = new ForwardingJavaFileManager<>(javac.getStandardFileManager(null, null, null)) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                return result;
            }
        };
        List<InMemory> sources = List.of(new InMemory(className, JavaFileObject.Kind.SOURCE, text));
        Check.that(javac.getTask(null, files, null, List.of("-proc:none"), null, sources).call(), "javac failed");

        byte[] bytes = result.bytes.toByteArray();
        return new Javac().defineClass(className, bytes, 0, bytes.length);
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Class<?> words = compile("Words", SOURCE);
        System.out.println(words.getMethod("longest", String.class).invoke(null, "my collector runs javac"));
    }
}
