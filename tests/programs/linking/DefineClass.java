// ClassLoader.defineClass with a duplicate, a wrong name and damaged bytes.
// jdk: 17 (a message names the newest class version)
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

class Plain {}

public class DefineClass {
    static class Loader extends ClassLoader {
        Loader() { super("course", null); }

        void attempt(String name, byte[] bytes) {
            try {
                System.out.println(defineClass(name, bytes, 0, bytes.length));
            } catch (LinkageError | SecurityException e) {
                System.out.println(e.toString().replaceAll("@\\p{XDigit}+", "@ID"));
            }
        }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] with(byte[] bytes, int index, int value) {
        byte[] copy = bytes.clone();
        copy[index] = (byte) value;
        return copy;
    }

    /** How many of the proper prefixes of a class file give a ClassFormatError. */
    static int refusedPrefixes(byte[] bytes) {
        return new ClassLoader() {
            int count() {
                int refused = 0;
                for (int length = 0; length < bytes.length; length++) {
                    try {
                        defineClass(null, bytes, 0, length);
                    } catch (ClassFormatError e) {
                        refused++;
                    }
                }
                return refused;
            }
        }.count();
    }

    public static void main(String[] args) {
        byte[] plain = bytesOf("Plain");
        Loader loader = new Loader();
        loader.attempt("Other", plain); // expect: java.lang.NoClassDefFoundError: Other (wrong name: Plain)
        loader.attempt("java.lang.Plain", plain);
        // expect: java.lang.SecurityException: Prohibited package name: java.lang
        loader.attempt("Plain", with(plain, 0, 0));
        // expect: java.lang.ClassFormatError: Incompatible magic value 16693950 in class file Plain
        loader.attempt("Plain", with(plain, 7, 99));
        // expect: java.lang.UnsupportedClassVersionError: Plain has been compiled by a more recent version of the Java Runtime (class file version 99.0), this version of the Java Runtime only recognizes class file versions up to 61.0
        loader.attempt("Plain", Arrays.copyOf(plain, 40)); // expect: java.lang.ClassFormatError: Truncated class file
        loader.attempt("Plain", Arrays.copyOf(plain, plain.length + 1));
        // expect: java.lang.ClassFormatError: Extra bytes at the end of class file Plain
        System.out.println(refusedPrefixes(plain) == plain.length); // expect: true
        loader.attempt(null, plain); // expect: class Plain
        loader.attempt("Plain", plain);
        // expect: java.lang.LinkageError: loader 'course' @ID attempted duplicate class definition for Plain. (Plain is in unnamed module of loader 'course' @ID, parent loader 'bootstrap')
        new Loader().attempt("Plain", plain); // expect: class Plain
    }
}
