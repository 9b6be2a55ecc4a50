// Annotations in every place that a class file keeps them, with every kind of constant.
// jdk: 17 (later libraries print annotations differently)
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

public class AnnotationKinds {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Values {
        long big() default -1L << 40;
        float ratio() default 0.5f;
        double exact() default -1e300;
        char letter() default '\u00e9';
        Class<?> type() default int[].class;
        ElementType[] places() default {ElementType.FIELD};
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use { int value(); }

    @interface Invisible {}

    @Tag("class") @Invisible
    static class Sample<T> extends @Use(1) Object {
        @Tag("field") @Use(2) List<T> field;
        @Tag("constructor") Sample(@Tag("argument") int argument) {}
        @Values(ratio = 2) <E extends Exception> @Use(3) T method(int first, @Tag("second") T second) throws E, Error {
            return second;
        }
    }

    record Point(@Tag("component") @Use(4) int x, int y) {}

    public static void main(String[] args) throws Exception {
        show(Sample.class.getAnnotations(), Sample.class.getAnnotatedSuperclass());
        // expect: [[@AnnotationKinds$Tag("class")], @AnnotationKinds$Use(1) java.lang.Object]
        var field = Sample.class.getDeclaredField("field");
        show(field.getAnnotations(), field.getAnnotatedType(), field.toGenericString());
        // expect: [[@AnnotationKinds$Tag("field")], @AnnotationKinds$Use(2) java.util.List<T>, java.util.List<T> AnnotationKinds$Sample.field]
        var constructor = Sample.class.getDeclaredConstructor(int.class);
        show(constructor.getAnnotations(), constructor.getParameterAnnotations());
        // expect: [[@AnnotationKinds$Tag("constructor")], [[@AnnotationKinds$Tag("argument")]]]

        Method method = Sample.class.getDeclaredMethod("method", int.class, Object.class);
        show(method.getParameterAnnotations(), method.getAnnotatedReturnType());
        // expect: [[[], [@AnnotationKinds$Tag("second")]], @AnnotationKinds$Use(3) T]
        show(method.getExceptionTypes(), method.getGenericExceptionTypes(), method.getParameters());
        // expect: [[class java.lang.Exception, class java.lang.Error], [E, class java.lang.Error], [int arg0, T arg1]]
        Values values = method.getAnnotation(Values.class);
        show(values.big(), values.ratio(), values.exact(), (int) values.letter(), values.type(), values.places());
        // expect: [-1099511627776, 2.0, -1.0E300, 233, class [I, [FIELD]]

        var component = Point.class.getRecordComponents()[0];
        show(component.getAnnotations(), component.getAnnotatedType());
        // expect: [[@AnnotationKinds$Tag("component")], @AnnotationKinds$Use(4) int]
        show((Object[]) Point.class.getDeclaredConstructors()[0].getParameters()); // expect: [int x, int y]
        show(int.class.getAnnotations(), Sample[].class.getAnnotations()); // expect: [[], []]
    }

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }
}
