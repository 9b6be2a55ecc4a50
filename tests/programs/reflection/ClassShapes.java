// What Class says about a type: names, modifiers, nesting, nests, records and sealed classes.
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

public class ClassShapes {
    private static final class Secret {}
    protected interface Shape {}
    enum Suit { CLUBS { }, HEARTS }
    sealed interface Tree permits Leaf, Fork {}
    record Leaf() implements Tree {}
    record Fork<T>(List<T> labels, long weight) implements Tree {}

    static final Object IN_INITIALIZER = new Object() {};

    public static void main(String[] args) throws Exception {
        class Local {}
        Runnable lambda = () -> {};

        show(modifiers(Secret.class), modifiers(Shape.class));
        // expect: [private static final, protected abstract static interface]
        show(modifiers(Secret[][].class), modifiers(int.class), modifiers(int[].class));
        // expect: [private abstract final, public abstract final, public abstract final]
        show(Suit.class.getModifiers(), Suit.CLUBS.getClass().isEnum(), lambda.getClass().getModifiers());
        // expect: [16392, false, 4112]
        show(Secret[].class.getName(), Secret[].class.getSimpleName(), Secret.class.getCanonicalName());
        // expect: [[LClassShapes$Secret;, Secret[], ClassShapes.Secret]
        show(void.class.getName(), void.class.isPrimitive(), int[].class.isPrimitive()); // expect: [void, true, false]
        show(int.class.getSuperclass(), Shape.class.getSuperclass(), int[].class.getSuperclass());
        // expect: [null, null, class java.lang.Object]
        show(int[].class.getInterfaces(), int.class.getInterfaces(), Leaf.class.getInterfaces());
        // expect: [[interface java.lang.Cloneable, interface java.io.Serializable], [], [interface ClassShapes$Tree]]
        show(Object.class.isAssignableFrom(int.class), Object.class.isAssignableFrom(Shape.class));
        // expect: [false, true]
        show(long.class.isAssignableFrom(int.class), Object[].class.isAssignableFrom(int[][].class));
        // expect: [false, true]
        show(Cloneable.class.isInstance(args), int.class.isInstance(1), Object.class.isInstance(null));
        // expect: [true, false, false]

        show(Local.class.getSimpleName(), Local.class.getDeclaringClass(), Local.class.getEnclosingMethod());
        // expect: [Local, null, public static void ClassShapes.main(java.lang.String[]) throws java.lang.Exception]
        show(IN_INITIALIZER.getClass().isAnonymousClass(), IN_INITIALIZER.getClass().getEnclosingClass());
        // expect: [true, class ClassShapes]
        show(Secret.class.getDeclaringClass(), Secret[].class.getDeclaringClass());
        // expect: [class ClassShapes, null]
        show(sortedNames(ClassShapes.class.getDeclaredClasses())); // expect: [[Fork, Leaf, Secret, Shape, Suit, Tree]]
        show(lambda.getClass().isHidden(), lambda.getClass().getNestHost(), lambda.getClass().getCanonicalName());
        // expect: [true, class ClassShapes, null]
        show(Secret.class.getNestMembers().length, Secret.class.getNestMembers()[0], int[].class.getNestMembers());
        // expect: [10, class ClassShapes, [class [I]]

        show(Tree.class.getPermittedSubclasses(), Leaf.class.getPermittedSubclasses());
        // expect: [[class ClassShapes$Leaf, class ClassShapes$Fork], null]
        show(Fork.class.isRecord(), Record.class.isRecord(), Leaf.class.getRecordComponents());
        // expect: [true, false, []]
        var labels = Fork.class.getRecordComponents()[0];
        show(Fork.class.getRecordComponents(), labels.getGenericType(), labels.getAccessor());
        // expect: [[java.util.List labels, long weight], java.util.List<T>, public java.util.List ClassShapes$Fork.labels()]
        show(Fork.class.toGenericString(), int[].class.getDeclaredMethods(), int.class.getFields());
        // expect: [static final record ClassShapes$Fork<T>, [], []]

        show(forName("[[I"), forName("[Ljava.lang.String;"), forName("ClassShapes$Leaf"));
        // expect: [class [[I, class [Ljava.lang.String;, class ClassShapes$Leaf]
        show(forName("int"), forName(""), forName("java/lang/String"));
        // expect: [missing int, missing , missing java/lang/String]
        show(forName("java.lang.String."), forName("a..b")); // expect: [missing java.lang.String., missing a//b]
        show(forName("[V"), forName("[Lno.Such;"), forName("no.Such"));
        // expect: [missing [V, missing no.Such, missing no.Such]
        show(forName("[".repeat(256) + "I").length(), forName("x".repeat(70_000)).startsWith("missing")); // expect: [265, true]
    }

    static String forName(String name) {
        try {
            return Class.forName(name).toString();
        } catch (ClassNotFoundException e) {
            return "missing " + e.getMessage();
        }
    }

    static String modifiers(Class<?> type) {
        return Modifier.toString(type.getModifiers());
    }

    static List<String> sortedNames(Class<?>[] types) {
        return Arrays.stream(types).map(Class::getSimpleName).sorted().toList();
    }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }
}
