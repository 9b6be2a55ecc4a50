// Each kind of direct method handle reaches the member that the matching bytecode would.
// skip later-java: it words these errors differently
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

public class HandleKinds {
    interface Shape {
        default String name() { return "shape"; }
        int corners();
    }

    abstract static class Polygon implements Shape {
        final String fixed() { return "fixed"; }
        String plain() { return "polygon"; }
    }

    static class Square extends Polygon {
        static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
        @Override public String name() { return "square"; }
        @Override public int corners() { return 4; }
        @Override String plain() { return "overridden"; }
        @Override public String toString() { return "a square"; }
    }

    static class Lazy {
        static long count = 41;
        static { System.out.println("initialized"); }
    }

    record Point(int x) {}

    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodType TEXT = methodType(String.class);

    static void call(MethodHandle handle) throws Throwable {
        System.out.println(handle.invoke(new Square()) + " <- " + Square.LOOKUP.revealDirect(handle));
    }

    interface Attempt { Object run() throws Throwable; }

    static void refuse(Attempt attempt) {
        try {
            System.out.println("allowed: " + attempt.run());
        } catch (Throwable e) {
            Throwable cause = e.getCause();
            System.out.println(e.getClass().getSimpleName() + (cause == null ? "" : " <- " + cause));
        }
    }

    public static void main(String[] args) throws Throwable {
        call(LOOKUP.findVirtual(Shape.class, "name", TEXT));
        // expect: square <- invokeInterface HandleKinds$Shape.name:()String
        call(LOOKUP.findVirtual(Polygon.class, "name", TEXT));
        // expect: square <- invokeVirtual HandleKinds$Polygon.name:()String
        call(LOOKUP.findVirtual(Polygon.class, "corners", methodType(int.class)));
        // expect: 4 <- invokeVirtual HandleKinds$Polygon.corners:()int
        call(LOOKUP.findVirtual(Shape.class, "toString", TEXT));
        // expect: a square <- invokeVirtual java.lang.Object.toString:()String
        call(LOOKUP.findVirtual(Square.class, "fixed", TEXT));
        // expect: fixed <- invokeVirtual HandleKinds$Polygon.fixed:()String
        call(Square.LOOKUP.findSpecial(Polygon.class, "plain", TEXT, Square.class));
        // expect: polygon <- invokeSpecial HandleKinds$Polygon.plain:()String
        call(Square.LOOKUP.findSpecial(Polygon.class, "name", TEXT, Square.class));
        // expect: shape <- invokeSpecial HandleKinds$Shape.name:()String
        call(LOOKUP.unreflect(Shape.class.getMethod("corners")));
        // expect: 4 <- invokeInterface HandleKinds$Shape.corners:()int
        call(LOOKUP.unreflect(Polygon.class.getDeclaredMethod("plain")));
        // expect: overridden <- invokeVirtual HandleKinds$Polygon.plain:()String

        MethodHandle clone = MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class));
        System.out.println(Arrays.toString((int[]) clone.invoke(new int[] {1, 2}))); // expect: [1, 2]
        MethodHandle forName = LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class));
        System.out.println(forName.invoke("HandleKinds$Point")); // expect: class HandleKinds$Point
        System.out.println(LOOKUP.unreflectConstructor(Point.class.getDeclaredConstructor(int.class)).invoke(3));
        // expect: Point[x=3]

        MethodHandle getter = LOOKUP.findStaticGetter(Lazy.class, "count", long.class);
        System.out.println("found"); // expect: found
        System.out.println((long) getter.invokeExact());
        // expect: initialized
        // expect: 41

        refuse(() -> LOOKUP.findVirtual(Square.class, "gone", TEXT));
        // expect: NoSuchMethodException <- java.lang.NoSuchMethodError: 'java.lang.String HandleKinds$Square.gone()'
        refuse(() -> LOOKUP.findStatic(Square.class, "name", TEXT));
        // expect: IllegalAccessException <- java.lang.IncompatibleClassChangeError: Expected static method 'java.lang.String HandleKinds$Square.name()'
        refuse(() -> LOOKUP.findGetter(Square.class, "gone", int.class));
        // expect: NoSuchFieldException <- java.lang.NoSuchFieldError: gone
        refuse(() -> LOOKUP.findGetter(Lazy.class, "count", long.class));
        // expect: IllegalAccessException
        refuse(() -> LOOKUP.findConstructor(Point.class, methodType(void.class, long.class)));
        // expect: NoSuchMethodException <- java.lang.NoSuchMethodError: 'void HandleKinds$Point.<init>(long)'
        refuse(() -> LOOKUP.findConstructor(Polygon.class, methodType(void.class)).invoke());
        // expect: InstantiationException
        refuse(() -> LOOKUP.findVirtual(Shape.class, "name", TEXT).invoke((Shape) null));
        // expect: NullPointerException
        refuse(() -> LOOKUP.findVirtual(Polygon.class, "fixed", TEXT).invoke((Polygon) null));
        // expect: NullPointerException
        refuse(() -> (String) ((MethodHandle) null).invokeExact());
        // expect: NullPointerException
        Field x = Point.class.getDeclaredField("x");
        x.setAccessible(true);
        refuse(() -> LOOKUP.unreflectSetter(x));
        // expect: IllegalAccessException
        Method invoke = MethodHandle.class.getMethod("invokeExact", Object[].class);
        refuse(() -> invoke.invoke(getter, (Object) new Object[0]));
        // expect: InvocationTargetException <- java.lang.UnsupportedOperationException: MethodHandle.invokeExact cannot be invoked reflectively
        refuse(() -> LOOKUP.unreflect(invoke).invoke(getter, new Object[0]));
        // expect: UnsupportedOperationException
    }
}
