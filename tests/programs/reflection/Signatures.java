// Parameter names, generic signatures, declared exceptions, modifiers and bridge methods.
// javac: -parameters
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

public class Signatures {
    abstract static class Table<K extends Comparable<K>, V> extends AbstractList<V> implements Comparable<Table<K, V>> {
        protected transient volatile Map<K, List<? super V>[]> index;
        public static final long LIMIT = 1L << 40;

        Table(final K first, V[] rest) throws IOException {}
        public int compareTo(Table<K, V> other) { return 0; }
        private static synchronized native <E extends Exception> void load(int größe, String... paths) throws E, IOException;
    }

    class Inner { Inner(int size) {} }

    static void showSorted(Stream<String> lines) {
        lines.sorted().forEach(System.out::println);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Table.class.toGenericString());
        // expect: abstract static class Signatures$Table<K extends java.lang.Comparable<K>,V>
        System.out.println(Table.class.getGenericSuperclass() + " " + Arrays.toString(Table.class.getGenericInterfaces()));
        // expect: java.util.AbstractList<V> [java.lang.Comparable<Signatures$Table<K, V>>]
        System.out.println(Table.class.getTypeParameters()[0].getBounds()[0]); // expect: java.lang.Comparable<K>
        showSorted(Stream.of(Table.class.getDeclaredFields()).map(Field::toGenericString));
        // expect: protected transient volatile java.util.Map<K, java.util.List<? super V>[]> Signatures$Table.index
        // expect: public static final long Signatures$Table.LIMIT
        showSorted(Stream.of(Table.class.getDeclaredMethods()).map(m -> m.toGenericString() + (m.isBridge() ? " bridge" : "")));
        // expect: private static synchronized native <E extends java.lang.Exception> void Signatures$Table.load(int,java.lang.String...) throws E,java.io.IOException
        // expect: public int Signatures$Table.compareTo(Signatures$Table<K, V>)
        // expect: public int Signatures$Table.compareTo(java.lang.Object) bridge
        System.out.println(Table.class.getDeclaredConstructors()[0]);
        // expect: Signatures$Table(java.lang.Comparable,java.lang.Object[]) throws java.io.IOException
        System.out.println(Arrays.toString(Table.class.getDeclaredConstructors()[0].getParameters()));
        // expect: [final K first, V[] rest]

        Method load = Table.class.getDeclaredMethod("load", int.class, String[].class);
        System.out.println(Arrays.toString(load.getParameters()) + " " + Arrays.toString(load.getExceptionTypes()));
        // expect: [int größe, java.lang.String... paths] [class java.lang.Exception, class java.io.IOException]
        for (Parameter parameter : Inner.class.getDeclaredConstructors()[0].getParameters()) {
            System.out.println(parameter.getName() + " " + parameter.isImplicit() + " " + Modifier.isFinal(parameter.getModifiers()));
            // expect: this$0 true true
            // expect: size false false
        }
        System.out.println(Arrays.toString(Table.class.getFields()) + " " + Table.class.getField("LIMIT").getLong(null));
        // expect: [public static final long Signatures$Table.LIMIT] 1099511627776
        System.out.println(Table.class.getConstructors().length + " " + Object.class.getMethods().length);
        // expect: 0 9
    }
}
