// MethodHandle lookup, adaptation and invocation; VarHandle access modes.
// jdk: 17 (later libraries word their messages differently)
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;

public class HandleBasics {
    private int count; static long total;

    static double mix(int a, long b, double c) { return a * 100 + b * 10 + c; }
    private String name(String prefix) { return prefix + count; }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup l = MethodHandles.lookup();
        MethodHandle mix = l.findStatic(HandleBasics.class, "mix", methodType(double.class, int.class, long.class, double.class));
        System.out.println(mix + " " + (double) mix.invokeExact(1, 2L, 3.5) + " " + mix.invoke((byte) 4, 5, 6f) + " " + mix.invokeWithArguments(7, 8, 9));
        // expect: MethodHandle(int,long,double)double 123.5 456.0 789.0
        System.out.println(MethodHandles.insertArguments(mix, 1, 1L << 33).invoke(1, .25)); // expect: 8.589934602025E10
        try { double d = (double) mix.invokeExact(1, 2, 3); } catch (WrongMethodTypeException e) { System.out.println(e.getMessage()); }
        // expect: expected (int,long,double)double but found (int,int,int)double
        HandleBasics h = (HandleBasics) l.findConstructor(HandleBasics.class, methodType(void.class)).invoke();
        l.findSetter(HandleBasics.class, "count", int.class).invoke(h, 5);
        MethodHandle name = l.findVirtual(HandleBasics.class, "name", methodType(String.class, String.class)).bindTo(h);
        System.out.println(MethodHandles.filterReturnValue(name, name).invoke("n")); // expect: n55
        System.out.println(l.findVirtual(CharSequence.class, "length", methodType(int.class)).invoke(new StringBuilder("four")));
        // expect: 4
        try { l.findStatic(HandleBasics.class, "gone", methodType(void.class)); } catch (NoSuchMethodException e) { System.out.println(e.getMessage()); }
        // expect: no such method: HandleBasics.gone()void/invokeStatic
        VarHandle count = l.findVarHandle(HandleBasics.class, "count", int.class), sum = l.findStaticVarHandle(HandleBasics.class, "total", long.class);
        System.out.println(count.compareAndSet(h, 4, 0) + " " + count.compareAndSet(h, 5, 6) + " " + count.getAndBitwiseOr(h, 9) + " " + h.count);
        // expect: false true 6 15
        System.out.println(sum.getAndAdd(1L << 35) + " " + sum.getVolatile()); // expect: 0 34359738368
        VarHandle cell = MethodHandles.arrayElementVarHandle(String[].class);
        String[] ss = {"a", "b"};
        System.out.println(cell.getAndSet(ss, 1, "c") + " " + cell.compareAndExchange(ss, 1, "c", "d") + " " + ss[1]);
        // expect: b c d
    }
}
