// Dead classes make room by themselves. Live ones end in an OutOfMemoryError that can be caught.
// flags: -XX:MaxMetaspaceSize=16m
// flags gc-stress: -XX:GCALotInterval=20000
// skip none: it needs a collection
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

public class MetaspaceLimit {
    public static class Small {}

    static class Loader extends ClassLoader {
        Loader(byte[] bytes) { defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = MetaspaceLimit.class.getResourceAsStream("MetaspaceLimit$Small.class").readAllBytes();
        List<Object> kept = new ArrayList<>();
        int fitted = 0;
        try {
            for (;; fitted++) kept.add(new Loader(bytes));
        } catch (OutOfMemoryError e) {
            kept.clear();
            System.out.println(e.getMessage()); // expect: Metaspace
        }
        for (int i = 0; i < 2 * fitted; i++) new Loader(bytes);
        System.out.println("dead classes made room"); // expect: dead classes made room
        for (int i = 0; i < 2 * fitted; i++) kept.add(new SoftReference<>(new Loader(bytes)));
        System.out.println("soft references made room"); // expect: soft references made room
    }
}
