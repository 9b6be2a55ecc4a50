// Access control by stack inspection: protection domains, doPrivileged and inherited contexts.
// flags: -Djava.security.manager=allow
// jdk: 17 21 (later libraries have no security manager)
import java.security.*;
import java.util.Arrays;

public class Permissions {
    static final Permission SECRET = new RuntimePermission("course.secret");
    static final AccessControlContext POWERLESS =
            new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});

    static class Manager extends SecurityManager {
        Class<?>[] callers() { return getClassContext(); }

        @Override
        public void checkExit(int status) { throw new SecurityException("exit " + status); }
    }

    static boolean isAllowed() {
        try {
            AccessController.checkPermission(SECRET);
            return true;
        } catch (AccessControlException e) {
            return false;
        }
    }

    static <T> T restricted(PrivilegedAction<T> action) {
        return AccessController.doPrivileged(action, POWERLESS);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Permissions.class.getProtectionDomain().getCodeSource().getLocation().getProtocol());
        // expect: file
        System.out.println(String.class.getProtectionDomain().getCodeSource() + " " + Permissions.class.getSigners());
        // expect: null null
        System.out.println(isAllowed()); // expect: false

        Policy.setPolicy(new Policy() {
            @Override
            public boolean implies(ProtectionDomain domain, Permission permission) { return true; }
        });
        Manager manager = new Manager();
        System.setSecurityManager(manager);
        System.out.println(isAllowed()); // expect: true
        System.out.println(restricted(Permissions::isAllowed)); // expect: false
        System.out.println(restricted(() -> AccessController.doPrivileged((PrivilegedAction<Boolean>) Permissions::isAllowed)));
        // expect: true

        Thread heir = restricted(() -> new Thread(() -> System.out.println("inherited: " + isAllowed())));
        // expect: inherited: false
        heir.start();
        heir.join();
        System.out.println(Arrays.toString(manager.callers()));
        // expect: [class Permissions$Manager, class Permissions]
        try {
            System.exit(3);
        } catch (SecurityException e) {
            System.out.println(e.getMessage()); // expect: exit 3
        }
    }
}
