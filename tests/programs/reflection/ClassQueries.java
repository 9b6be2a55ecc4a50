// What Class says about member, local and anonymous classes, records, enums, sealed types and primitives.
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;

public class ClassQueries {
    sealed interface Shape permits Point, Blob {}
    record Point<T>(int x, List<T> tags, double... weights) implements Shape {}
    non-sealed interface Blob extends Shape {}
    private static class Secret { protected class Deep {} }
    enum Suit { HEARTS { }, SPADES }

    static final Object FROM_INITIALIZER = new Object() {};
    final Object fromConstructor;

    ClassQueries() { fromConstructor = new Object() {}; }

    static void describe(Class<?> type) {
        System.out.println(String.join(" | ", type.getName(), type.getSimpleName(), type.getCanonicalName(),
                Modifier.toString(type.getModifiers()), "" + type.getDeclaringClass(), "" + type.getSuperclass()));
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        describe(Secret.Deep.class);
        // expect: ClassQueries$Secret$Deep | Deep | ClassQueries.Secret.Deep | protected | class ClassQueries$Secret | class java.lang.Object
        describe(Local.class); // expect: ClassQueries$1Local | Local | null |  | null | class java.lang.Object
        describe(Blob.class);
        // expect: ClassQueries$Blob | Blob | ClassQueries.Blob | abstract static interface | class ClassQueries | null
        describe(Secret[][].class);
        // expect: [[LClassQueries$Secret; | Secret[][] | ClassQueries.Secret[][] | private abstract final | null | class java.lang.Object
        describe(void.class); // expect: void | void | void | public abstract final | null | null
        System.out.println(Local.class.getEnclosingMethod() + " " + Local.class.isLocalClass());
        // expect: public static void ClassQueries.main(java.lang.String[]) throws java.lang.Exception true
        System.out.println(new ClassQueries().fromConstructor.getClass().getEnclosingConstructor());
        // expect: ClassQueries()
        Class<?> anonymous = FROM_INITIALIZER.getClass();
        System.out.println(anonymous.isAnonymousClass() + " " + anonymous.getEnclosingMethod() + " " + anonymous.getEnclosingClass());
        // expect: true null class ClassQueries
        System.out.println(Arrays.stream(ClassQueries.class.getDeclaredClasses()).map(Class::getSimpleName).sorted().toList());
        // expect: [Blob, Point, Secret, Shape, Suit]

        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + " " + Blob.class.isSealed());
        // expect: [class ClassQueries$Point, interface ClassQueries$Blob] false
        System.out.println(Point.class.isRecord() + " " + Record.class.isRecord() + " " + Secret.class.getRecordComponents());
        // expect: true false null
        for (RecordComponent component : Point.class.getRecordComponents()) {
            System.out.println(component + " " + component.getGenericSignature() + " " + component.getAccessor());
            // expect: int x null public int ClassQueries$Point.x()
            // expect: java.util.List tags Ljava/util/List<TT;>; public java.util.List ClassQueries$Point.tags()
            // expect: double[] weights null public double[] ClassQueries$Point.weights()
        }
        System.out.println(Suit.HEARTS.getClass().isEnum() + " " + Arrays.toString(Suit.class.getEnumConstants()));
        // expect: false [HEARTS, SPADES]
        System.out.println(Arrays.toString(int[].class.getInterfaces()) + " " + int[].class.getDeclaredMethods().length);
        // expect: [interface java.lang.Cloneable, interface java.io.Serializable] 0
        System.out.println(Object[].class.isAssignableFrom(Shape[].class) + " " + Object[].class.isAssignableFrom(int[].class));
        // expect: true false
        System.out.println(long.class.isAssignableFrom(int.class) + " " + Cloneable.class.isInstance(new int[0][0]));
        // expect: false true
    }
}
