// Classes of the JDK that the application's and the platform's loaders define. The VM may take them
// straight from the image, and nobody must be able to tell.
import java.util.*;
import java.util.concurrent.*;

public class ToolClasses {
    static void describe(String name) throws ClassNotFoundException {
        Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
        ClassLoader loader = type.getClassLoader();
        System.out.println(loader.getName() + " " + type.getModule().getName() + " "
            + type.getProtectionDomain().getCodeSource().getLocation() + " "
            + (loader.getDefinedPackage(type.getPackageName()) == type.getPackage()));
    }

    public static void main(String[] args) throws Exception {
        describe("com.sun.source.tree.Tree"); // expect: app jdk.compiler jrt:/jdk.compiler true
        describe("com.sun.source.tree.IfTree"); // expect: app jdk.compiler jrt:/jdk.compiler true
        describe("java.sql.Wrapper"); // expect: platform java.sql jrt:/java.sql true
        describe("java.sql.Statement"); // expect: platform java.sql jrt:/java.sql true
        try {
            describe("java.sql.Missing");
        } catch (ClassNotFoundException e) {
            System.out.println(e.getMessage()); // expect: java.sql.Missing
        }

        Callable<List<Class<?>>> load = () -> {
            List<Class<?>> loaded = new ArrayList<>();
            for (String kind : "Assert Block Case Catch Class Import Method Return Switch Try".split(" ")) {
                loaded.add(Class.forName("com.sun.source.tree." + kind + "Tree"));
            }
            return loaded;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        Set<List<Class<?>>> answers = new HashSet<>();
        for (Future<List<Class<?>>> answer : threads.invokeAll(Collections.nCopies(4, load))) {
            answers.add(answer.get());
        }
        threads.shutdown();
        System.out.println(answers.size()); // expect: 1
    }
}
