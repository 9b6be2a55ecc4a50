// A module layer goes with its loader, although a module that stays reads it and exports to it.
// skip none: it needs a collection
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;

public class Layers {
    static ModuleLayer.Controller newLayer(String name) {
        var descriptor = ModuleDescriptor.newModule(name).packages(Set.of(name + ".inner")).build();
        ModuleReference reference = new ModuleReference(descriptor, null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String wanted) { return Optional.of(reference).filter(r -> wanted.equals(name)); }

            public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
        var configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
        return ModuleLayer.defineModulesWithOneLoader(configuration, List.of(ModuleLayer.boot()), null);
    }

    static Module moduleOf(ModuleLayer.Controller controller) { return controller.layer().modules().iterator().next(); }

    static WeakReference<ClassLoader> visit(ModuleLayer.Controller host) {
        ModuleLayer.Controller guest = newLayer("guest");
        host.addReads(moduleOf(host), moduleOf(guest));
        host.addExports(moduleOf(host), "host.inner", moduleOf(guest));
        guest.addReads(moduleOf(guest), moduleOf(host));
        guest.addExports(moduleOf(guest), "guest.inner", moduleOf(host));
        return new WeakReference<>(moduleOf(guest).getClassLoader());
    }

    public static void main(String[] args) {
        ModuleLayer.Controller host = newLayer("host");
        int gone = 0;
        // The next loader is likely to get the address of the last, and defines the same module.
        for (int i = 0; i < 10; i++) {
            WeakReference<ClassLoader> guest = visit(host);
            System.gc();
            if (guest.get() == null) gone++;
        }
        System.out.println(gone); // expect: 10
    }
}
