// The boot layer's loaders and encapsulation, and the flags that open it up.
// javac: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED
// flags: --add-opens java.base/java.io=ALL-UNNAMED --add-reads java.logging=java.sql
import java.lang.reflect.Field;
import java.util.ArrayList;

public class ModuleFlags {
    static boolean canOpen(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        return field.trySetAccessible();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(jdk.internal.misc.VM.isBooted()); // expect: true
        System.out.println(canOpen(ArrayList.class, "size") + " " + canOpen(java.io.File.class, "path"));
        // expect: true true
        System.out.println(canOpen(String.class, "value")); // expect: false

        Module logging = java.util.logging.Level.class.getModule();
        Module sql = java.sql.Date.class.getModule();
        System.out.println(logging + " " + logging.getClassLoader() + " " + logging.canRead(sql));
        // expect: module java.logging null true
        System.out.println(sql + " " + sql.getClassLoader().getName()); // expect: module java.sql platform
        System.out.println(ModuleFlags.class.getModule().isNamed() + " " + ModuleFlags.class.getClassLoader().getName());
        // expect: false app
        System.out.println(String.class.getPackage() + ", sealed: " + String.class.getPackage().isSealed());
        // expect: package java.lang, sealed: true
        System.out.println(String.class.getResource("String.class")); // expect: jrt:/java.base/java/lang/String.class
    }
}
