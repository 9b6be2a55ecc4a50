// Annotations in every place a class file keeps them, with every kind of element value.
// jdk: 17 (later libraries print annotations differently)
import java.lang.annotation.*;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

public class Annotations {
    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Tags.class)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Unit { int value(); }

    @Retention(RetentionPolicy.CLASS)
    @interface Invisible {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Everything {
        long big() default 1L << 40;
        double ratio() default 0.25;
        float[] weights() default {1.5f, -0f};
        char letter() default 'é';
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
        Tag nested() default @Tag("inner");
    }

    @Tag("a") @Tag("b") @Invisible
    static class Base implements @Unit(1) Cloneable {
        @Everything(big = -1, type = void.class) List<@Unit(2) String> field;

        @Tag("constructor") Base(@Tag("size") int size) {}
        @Tag("method") @Unit(3) int method(int plain, @Tag("second") @Unit(4) long marked) throws @Unit(5) Exception { return 0; }
    }

    static class Derived extends Base { Derived() { super(0); } }

    record Reading(@Tag("component") @Unit(6) int value) {}

    static void show(AnnotatedElement element) {
        System.out.println(Arrays.toString(element.getAnnotations()));
    }

    public static void main(String[] args) throws Exception {
        show(Derived.class); // expect: [@Annotations$Tags({@Annotations$Tag("a"), @Annotations$Tag("b")})]
        System.out.println(Derived.class.getDeclaredAnnotations().length); // expect: 0
        show(Base.class.getAnnotatedInterfaces()[0]); // expect: [@Annotations$Unit(1)]
        show(Base.class.getDeclaredConstructor(int.class)); // expect: [@Annotations$Tag("constructor")]
        show(Base.class.getDeclaredConstructor(int.class).getParameters()[0]); // expect: [@Annotations$Tag("size")]

        var field = Base.class.getDeclaredField("field");
        Everything all = field.getAnnotation(Everything.class);
        System.out.println(List.of(all.big(), all.ratio(), all.letter(), all.type(), all.kind(), all.nested()));
        // expect: [-1, 0.25, é, void, FIELD, @Annotations$Tag("inner")]
        System.out.println(Arrays.toString(all.weights()) + " " + Everything.class.getMethod("big").getDefaultValue());
        // expect: [1.5, -0.0] 1099511627776
        show(((AnnotatedParameterizedType) field.getAnnotatedType()).getAnnotatedActualTypeArguments()[0]);
        // expect: [@Annotations$Unit(2)]

        Method method = Base.class.getDeclaredMethod("method", int.class, long.class);
        show(method); // expect: [@Annotations$Tag("method")]
        System.out.println(Arrays.deepToString(method.getParameterAnnotations()));
        // expect: [[], [@Annotations$Tag("second")]]
        show(method.getAnnotatedReturnType()); // expect: [@Annotations$Unit(3)]
        show(method.getAnnotatedParameterTypes()[1]); // expect: [@Annotations$Unit(4)]
        show(method.getAnnotatedExceptionTypes()[0]); // expect: [@Annotations$Unit(5)]
        show(Reading.class.getRecordComponents()[0]); // expect: [@Annotations$Tag("component")]
        show(Reading.class.getRecordComponents()[0].getAnnotatedType()); // expect: [@Annotations$Unit(6)]
        show(Runnable.class); // expect: [@java.lang.FunctionalInterface()]
    }
}
