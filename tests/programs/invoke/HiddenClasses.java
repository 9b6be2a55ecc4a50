// Hidden classes: their names, nests, class data, initialization and absence from stack traces.
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.util.function.Supplier;

class Template implements Supplier<String> {
    static int instances;
    final int serial = ++instances;

    static { System.out.println("initialized"); }

    public String get() {
        Template self = new Template(); // The class's own name means the hidden class.
        return self.serial + " " + (self.getClass() == getClass()) + " " + new Throwable().getStackTrace()[0].getMethodName();
    }
}

public class HiddenClasses {
    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = bytesOf("Template");
        Lookup first = MethodHandles.lookup().defineHiddenClass(bytes, false);
        Class<?> hidden = first.lookupClass();
        System.out.println(hidden.isHidden() + " " + hidden.getName().matches("Template/0x\\p{XDigit}+"));
        // expect: true true
        System.out.println(hidden.getCanonicalName() + " " + hidden.descriptorString().startsWith("LTemplate.0x"));
        // expect: null true
        System.out.println(hidden.arrayType().getName().equals("[L" + hidden.getName() + ";")); // expect: true
        Supplier<?> instance = (Supplier<?>) hidden.getDeclaredConstructor().newInstance(); // expect: initialized
        System.out.println(instance.get()); // expect: 2 true main

        Lookup second = MethodHandles.lookup().defineHiddenClassWithClassData(bytes, "data", true, Lookup.ClassOption.NESTMATE);
        // expect: initialized
        System.out.println(second.lookupClass().getName().equals(hidden.getName())); // expect: false
        System.out.println(MethodHandles.classData(second, "_", String.class)); // expect: data
        System.out.println(second.lookupClass().getNestHost() + " " + (hidden.getNestHost() == hidden));
        // expect: class HiddenClasses true

        try {
            Class.forName(hidden.getName());
        } catch (ClassNotFoundException e) {
            System.out.println("not found by name"); // expect: not found by name
        }
        Field serial = hidden.getDeclaredField("serial");
        serial.setAccessible(true);
        try {
            serial.setInt(instance, 5);
        } catch (IllegalAccessException e) {
            System.out.println("final fields stay final"); // expect: final fields stay final
        }
        System.out.println(MethodHandles.lookup().defineClass(bytes) == Class.forName("Template", false, hidden.getClassLoader()));
        // expect: true
    }
}
