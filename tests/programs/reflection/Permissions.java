// A SecurityManager checks every protection domain on the stack, down to the newest doPrivileged.
// jdk: 17 (later libraries refuse to install a security manager)
import java.io.InputStream;
import java.security.AccessControlContext;
import java.security.AccessController;
import java.security.Permission;
import java.security.Policy;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

@SuppressWarnings("removal")
public class Permissions {
    static final ProtectionDomain UNTRUSTED = new ProtectionDomain(null, null, null, null);

    /** Defined a second time, in the untrusted domain. */
    public static class Plugin implements Function<Callable<Object>, Object> {
        public Object apply(Callable<Object> action) {
            try {
                return action.call();
            } catch (Exception e) {
                return e;
            }
        }
    }

    static class PluginLoader extends ClassLoader {
        Class<?> define() throws Exception {
            try (InputStream in = getResourceAsStream("Permissions$Plugin.class")) {
                byte[] bytes = in.readAllBytes();
                Class<?> plugin = defineClass(null, bytes, 0, bytes.length, UNTRUSTED);
                setSigners(plugin, new String[] {"signer"});
                return plugin;
            }
        }
    }

    static class Manager extends SecurityManager {
        String callers() { return getClassContext()[0].getName() + " " + getClassContext()[1].getName(); }
    }

    static String read() {
        try {
            System.getProperty("user.home");
            return "allowed";
        } catch (SecurityException e) {
            return "denied";
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Class<?> type = new PluginLoader().define();
        type.getSigners()[0] = "forged";
        System.out.println(type.getSigners()[0] + " " + (type.getProtectionDomain() == UNTRUSTED));
        // expect: signer true
        System.out.println(type.arrayType().getProtectionDomain() == UNTRUSTED); // expect: false
        var plugin = (Function<Callable<Object>, Object>) type.getConstructor().newInstance();

        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) { return domain != UNTRUSTED; }
        });
        Manager manager = new Manager();
        System.setSecurityManager(manager);
        System.out.println(Manager.class.getDeclaredMethod("callers").invoke(manager));
        // expect: Permissions$Manager Permissions

        PrivilegedAction<String> read = Permissions::read;
        System.out.println(read()); // expect: allowed
        System.out.println(plugin.apply(Permissions::read)); // expect: denied
        System.out.println(plugin.apply(() -> AccessController.doPrivileged(read))); // expect: allowed
        System.out.println(AccessController.doPrivileged((PrivilegedAction<?>) () -> plugin.apply(Permissions::read)));
        // expect: denied

        var captured = (AccessControlContext) plugin.apply(AccessController::getContext);
        System.out.println(AccessController.doPrivileged(read, captured)); // expect: denied

        // A thread inherits the limits of the code that made it.
        FutureTask<String> task = new FutureTask<>(Permissions::read);
        ((Thread) plugin.apply(() -> new Thread(task))).start();
        System.out.println(task.get()); // expect: denied

        try {
            AccessController.doPrivileged((PrivilegedExceptionAction<?>) () -> { throw new Exception("checked"); }, captured);
        } catch (PrivilegedActionException e) {
            System.out.println(e.getCause() + ", then " + read());
        // expect: java.lang.Exception: checked, then allowed
        }
    }
}
