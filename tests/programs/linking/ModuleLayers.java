// A module defined at run time: it reaches only what it reads, and others reach only what it exports.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

public class ModuleLayers {
    static final ModuleDescriptor SHOP =
            ModuleDescriptor.newModule("shop").version("1.2").exports("shop.api").packages(Set.of("shop.stock")).build();

    static class Finder implements ModuleFinder {
        final ModuleReference reference = new ModuleReference(SHOP, null) {
            @Override
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };

        public Optional<ModuleReference> find(String name) { return Optional.of(reference).filter(r -> name.equals("shop")); }
        public Set<ModuleReference> findAll() { return Set.of(reference); }
    }

    static class Loader extends ClassLoader {
        Loader() { super("store", getPlatformClassLoader()); }

        @Override
        protected Class<?> findClass(String name) {
            byte[] bytes = bytesOf(name.replace('.', '/'));
            return defineClass(name, bytes, 0, bytes.length);
        }

        Callable<?> create(String name) throws ReflectiveOperationException {
            return (Callable<?>) loadClass(name).getConstructor().newInstance();
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void attempt(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Throwable e) {
            System.out.println(e.toString().replaceAll("@(0x)?\\p{XDigit}+", "@ID"));
        }
    }

    public static void main(String[] args) throws Exception {
        Loader loader = new Loader();
        ModuleLayer boot = ModuleLayer.boot();
        var configuration = boot.configuration().resolve(new Finder(), ModuleFinder.of(), Set.of("shop"));
        ModuleLayer.Controller controller = ModuleLayer.defineModules(configuration, List.of(boot), name -> loader);
        Module shop = controller.layer().findModule("shop").orElseThrow();
        System.out.println(loader.loadClass("shop.api.Till").getModule()); // expect: module shop
        System.out.println(loader.loadClass("shop.api.Till").arrayType().getModule() + ", " + int[].class.getModule());
        // expect: module shop, module java.base
        System.out.println(loader.loadClass("Visitor").getModule() == loader.getUnnamedModule()); // expect: true

        attempt(loader.create("shop.api.Till"));
        // expect: java.lang.IllegalAccessError: class shop.api.Till (in module shop) cannot access class java.sql.JDBCType (in module java.sql) because module shop does not read module java.sql
        controller.addReads(shop, boot.findModule("java.sql").orElseThrow());
        attempt(loader.create("shop.api.LateTill")); // expect: DATE

        attempt(loader.create("Visitor"));
        // expect: java.lang.IllegalAccessError: class Visitor (in unnamed module @ID) cannot access class shop.stock.Shelf (in module shop) because module shop does not export shop.stock to unnamed module @ID
        controller.addExports(shop, "shop.stock", loader.getUnnamedModule());
        attempt(loader.create("LateVisitor")); // expect: store/shop@1.2/shop.stock.Shelf.where(ModuleLayers.j)
    }
}
