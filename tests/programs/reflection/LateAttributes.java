// Attributes that are read only when reflection asks: with bad indexes, and in class files that are too old for them.
// javac: -parameters
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.MalformedParametersException;

public class LateAttributes extends ClassLoader {
    static final int THIS_CLASS = 8;
    static final int NUMBER = 10;

    /** Much of this class file is MethodParameters, so the mutant test damages that attribute often. */
    interface Named {
        void first(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l);
        void second(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l);
    }

    /** abstract class P { abstract void m(int x); }, where {@code attribute} is the class's, with these words. */
    static Class<?> define(int version, int parameterName, String attribute, int... words) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(version);
        out.writeShort(NUMBER + 1);
        for (String text : new String[] {"P", "java/lang/Object", "m", "(I)V", "MethodParameters", "x", attribute}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        for (int name : new int[] {1, 2}) {
            out.writeByte(7);
            out.writeShort(name);
        }
        out.writeByte(3);
        out.writeInt(0x00024142); // Read as a text, it would be "AB".
        for (int word : new int[] {0x421, THIS_CLASS, 9, 0, 0, 1, 0x401, 3, 4, 1, 5}) out.writeShort(word);
        out.writeInt(5);
        out.writeByte(1);
        for (int word : new int[] {parameterName, 0, 1, 7}) out.writeShort(word);
        out.writeInt(2 * words.length);
        for (int word : words) out.writeShort(word);
        return new LateAttributes().defineClass("P", bytes.toByteArray(), 0, bytes.size());
    }

    static String parameterName(int index) throws Exception {
        try {
            return define(61, index, "Unknown").getDeclaredMethod("m", int.class).getParameters()[0].getName();
        } catch (MalformedParametersException e) {
            return e.getMessage();
        }
    }

    static boolean loads(int version, String attribute, int... words) throws IOException {
        try {
            Class<?> type = define(version, 0, attribute, words);
            return type.getGenericSuperclass() == Object.class && type.getEnclosingClass() == null
                    && type.getNestHost() == type && type.getNestMembers().length == 1 && !type.isSealed();
        } catch (ClassFormatError e) {
            return false;
        }
    }

    /** Whether the malformed attribute is ignored just before the version that brought it, and in that version. */
    static void ignores(String attribute, int since, int... words) throws IOException {
        System.out.println(loads(since - 1, attribute, words) + " " + loads(since, attribute, words));
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Named.class.getMethods()[0].getParameters()[11]); // expect: int l
        System.out.println(parameterName(6)); // expect: x
        System.out.println(parameterName(0)); // expect: arg0
        System.out.println(parameterName(THIS_CLASS)); // expect: Invalid constant pool index
        System.out.println(parameterName(NUMBER)); // expect: Invalid constant pool index
        System.out.println(parameterName(NUMBER + 1)); // expect: Invalid constant pool index
        System.out.println(parameterName(65535)); // expect: Invalid constant pool index

        ignores("Signature", 49, 65535); // expect: true false
        ignores("EnclosingMethod", 49, 65535, 65535); // expect: true false
        ignores("BootstrapMethods", 51, 1, 65535, 0); // expect: true false
        ignores("NestHost", 55, 65535); // expect: true false
        ignores("NestMembers", 55, 1, 65535); // expect: true false
        ignores("Record", 60, 1, 65535, 65535, 0); // expect: true false
        ignores("PermittedSubclasses", 61, 1, 65535); // expect: true false

        // Before Java 6, the row of a nested interface need not say that it is abstract.
        System.out.println(define(49, 0, "InnerClasses", 1, THIS_CLASS, 0, 0, 0x208).getModifiers()); // expect: 1544
    }
}
