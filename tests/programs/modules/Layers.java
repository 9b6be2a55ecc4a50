// Readability and exports, as the VM enforces them between modules that are defined at run time.
// flags: -Xbootclasspath/a:.
import java.io.IOException;
import java.lang.module.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

public class Layers {
    public static class Target {}

    public static class User {
        public static Object useTarget() { return new Target(); }
    }

    // Gives a class another package, by a replacement of the same length in its class file.
    static class Relocator extends ClassLoader {
        Relocator() { super("relocator", null); }

        static byte[] classFile(String name) throws IOException {
            String original = "Layers$" + name.substring(name.indexOf('.') + 1);
            try (var in = Layers.class.getResourceAsStream(original + ".class")) {
                return new String(in.readAllBytes(), "ISO-8859-1")
                    .replace("Layers$Target", "server/Target").replace("Layers$User", "client/User")
                    .getBytes("ISO-8859-1");
            }
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = classFile(name);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    static ModuleLayer.Controller define(ClassLoader loader, ModuleDescriptor.Builder... builders) {
        Map<String, ModuleReference> modules = new TreeMap<>();
        for (var builder : builders) {
            ModuleDescriptor descriptor = builder.build();
            modules.put(descriptor.name(), new ModuleReference(descriptor, null) {
                @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        }
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return Optional.ofNullable(modules.get(name)); }
            public Set<ModuleReference> findAll() { return new HashSet<>(modules.values()); }
        };
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration = boot.configuration().resolve(finder, ModuleFinder.of(), modules.keySet());
        return ModuleLayer.defineModules(configuration, List.of(boot), name -> loader);
    }

    static ModuleDescriptor.Builder client() { return ModuleDescriptor.newModule("app").exports("client"); }
    static ModuleDescriptor.Builder server() { return ModuleDescriptor.newModule("lib").packages(Set.of("server")); }

    static void use(ClassLoader loader) throws Exception {
        try {
            Object target = loader.loadClass("client.User").getMethod("useTarget").invoke(null);
            System.out.println("allowed, named: " + target.getClass().getModule().isNamed());
        } catch (InvocationTargetException e) {
            System.out.println(e.getCause().toString().replaceAll("0x\\p{XDigit}+", "HASH"));
        }
    }

    static void use(ModuleDescriptor.Builder... builders) throws Exception {
        ClassLoader loader = new Relocator();
        define(loader, builders);
        use(loader);
    }

    public static void main(String[] args) throws Exception {
        use(client().requires("lib"), server().exports("server")); // expect: allowed, named: true
        use(client().requires("lib"), server().exports("server", Set.of("app"))); // expect: allowed, named: true
        use(client(), server().exports("server"));
        // expect: java.lang.IllegalAccessError: class client.User (in module app) cannot access class server.Target (in module lib) because module app does not read module lib
        use(client().requires("lib"), server().exports("server", Set.of("java.sql")));
        // expect: java.lang.IllegalAccessError: class client.User (in module app) cannot access class server.Target (in module lib) because module lib does not export server to module app
        use(client());
        // expect: java.lang.IllegalAccessError: class client.User (in module app) cannot access class server.Target (in unnamed module @HASH) because module app does not read unnamed module @HASH
        use(server());
        // expect: java.lang.IllegalAccessError: class client.User (in unnamed module @HASH) cannot access class server.Target (in module lib) because module lib does not export server to unnamed module @HASH
        use(ModuleDescriptor.newOpenModule("lib").packages(Set.of("server"))); // expect: allowed, named: true

        ClassLoader loader = new Relocator();
        ModuleLayer.Controller controller = define(loader, client(), server());
        Module app = controller.layer().findModule("app").get();
        Module lib = controller.layer().findModule("lib").get();
        controller.addReads(app, lib).addExports(lib, "server", app);
        use(loader); // expect: allowed, named: true

        ClassLoader used = new Relocator();
        used.loadClass("server.Target");
        for (ClassLoader taken : List.of(loader, used)) {
            try {
                define(taken, server());
            } catch (LayerInstantiationException e) {
                System.out.println(e.getMessage());
            }
        }
        // expect: Module lib is already defined
        // expect: Package server for module lib is already in the unnamed module defined to the class loader

        System.out.println(Stream.of(Object.class, int.class, void.class, long[][].class, String[].class, java.sql.Date.class)
            .map(type -> type.getModule().getName()).collect(Collectors.toList()));
        // expect: [java.base, java.base, java.base, java.base, java.base, java.sql]
        Object proxy = Proxy.newProxyInstance(Layers.class.getClassLoader(), new Class<?>[] {Runnable.class}, (p, m, a) -> "proxy");
        System.out.println(proxy + " in " + proxy.getClass().getModule().getName().replaceAll("\\d", "")); // expect: proxy in jdk.proxy
        System.out.println(String.class.getPackage() + " " + Arrays.asList(Package.getPackages()).contains(List.class.getPackage()));
        // expect: package java.lang true

        Files.write(Files.createDirectory(Path.of("server")).resolve("Target.class"), Relocator.classFile("server.Target"));
        Class<?> appended = Class.forName("server.Target", false, null);
        System.out.println(appended.getPackage() + " " + appended.getModule().isNamed()); // expect: package server false
    }
}
