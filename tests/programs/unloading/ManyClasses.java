// Many classes stay alive through a full collection, in one loader or in one each, and still work.
// args: 2000 each
// flags gc-stress: -XX:GCALotInterval=20000
import java.nio.charset.StandardCharsets;
import java.util.function.IntSupplier;

public class ManyClasses extends ClassLoader {
    public static class Number000000 implements IntSupplier {
        public int getAsInt() { return Integer.parseInt("000000"); }
    }

    IntSupplier instantiate(String template, int number) throws Exception {
        String digits = Integer.toString(1_000_000 + number).substring(1);
        byte[] bytes = template.replace("000000", digits).getBytes(StandardCharsets.ISO_8859_1);
        return (IntSupplier) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = ManyClasses.class.getResourceAsStream("ManyClasses$Number000000.class").readAllBytes();
        String template = new String(bytes, StandardCharsets.ISO_8859_1);
        IntSupplier[] instances = new IntSupplier[Integer.parseInt(args[0])];
        ManyClasses loader = new ManyClasses();
        for (int i = 0; i < instances.length; i++) {
            if (args[1].equals("each")) loader = new ManyClasses();
            instances[i] = loader.instantiate(template, i);
        }
        System.gc();
        int wrong = 0;
        for (int i = 0; i < instances.length; i++) {
            if (instances[i].getAsInt() != i) wrong++;
        }
        System.out.println(wrong); // expect: 0
    }
}
