// Hot instanceof, array stores and interface calls agree with Class.isInstance for every kind of type.
// compiled: TypeTests::main TypeTests::store TypeTests::move
import java.io.Serializable;
import java.util.List;

public class TypeTests {
    interface Named { default int id() { return 1; } }
    interface Titled extends Named {}
    static class A {}
    static class B extends A implements Titled {}
    static class C extends B {}
    static class D extends C { public int id() { return 2; } }
    static class E extends D {}
    static class F extends E implements Cloneable {}
    static class G extends F {}
    static class H extends G { public int id() { return 3; } }
    static class I extends H {}
    static class J extends I implements Serializable { public int id() { return 4; } }

    static final Class<?>[] TYPES = {Named.class, Titled.class, Cloneable.class, Serializable.class, H.class, I.class,
        Object[].class, Object[][].class, Named[].class, I[].class, int[][].class, Cloneable[].class};
    static final Object[] VALUES = {new Object(), "", new A(), new B(), new D(), new G(), new H(), new I(), new J(), null,
        new int[0], new int[0][], new long[0][], new int[0][][], new Object[0], new Object[0][], new Named[0],
        new Titled[0], new Titled[0][], new H[0], new J[0], new String[0]};

    static boolean[] test(Object x) {
        return new boolean[] {x instanceof Named, x instanceof Titled, x instanceof Cloneable, x instanceof Serializable,
            x instanceof H, x instanceof I, x instanceof Object[], x instanceof Object[][], x instanceof Named[],
            x instanceof I[], x instanceof int[][], x instanceof Cloneable[]};
    }

    static void store(Object[] array, Object x) { array[0] = x; }
    static void move(Object[] from, Object[] to) { from[1] = from[0]; to[0] = from[0]; }
    static int idOf(Named named) { return named.id(); }

    public static void main(String[] args) {
        int matches = 0, wrong = 0, ids = 0;
        for (int round = 0; round < 150; round++) {
            for (Object x : VALUES) {
                boolean[] answers = test(x);
                for (int i = 0; i < TYPES.length; i++) {
                    if (answers[i] != TYPES[i].isInstance(x)) wrong++;
                    if (!answers[i]) continue;
                    matches++;
                    store((Object[]) java.lang.reflect.Array.newInstance(TYPES[i], 1), x);
                }
                if (x instanceof Named named) ids += idOf(named);
            }
        }
        System.out.println(matches / 150 + " " + wrong + " " + ids / 150);
        // expect: 74 0 15
        // A class that the compiled call has never seen, whose itable is still empty.
        System.out.println(idOf(new Titled() { public int id() { return 5; } }));
        // expect: 5
        for (Object[] array : List.<Object[]>of(new Object[1][], new I[1], new int[1][][], new Named[1][])) {
            try { store(array, new int[0]); } catch (ArrayStoreException e) { System.out.print("refused "); }
        }
        System.out.println();
        // expect: refused refused refused refused

        // An element needs no check to go back into its own array, but does for any other.
        Object[] texts = new String[] {"text", null};
        for (int round = 0; round < 3000; round++) move(texts, new String[1]);
        try { move(texts, new Integer[1]); } catch (ArrayStoreException e) { System.out.println(texts[1] + " refused"); }
        // expect: text refused
    }
}
