// Default methods, super calls, bridges, hiding, private methods and nestmates.
import java.util.*;

public class MethodSelection {
    interface A { default String who() { return "A" + tag(); } private String tag() { return "p"; } static String s() { return "sA"; } }
    interface B extends A { default String who() { return "B" + A.super.who(); } }
    interface C extends A {}
    static class Diamond implements C, B {}
    static class Plain { public String who() { return "Plain"; } }
    static class ClassWins extends Plain implements B {}
    static class Both implements B, C { public String who() { return "Both" + B.super.who(); } }
    static class Top<T> {
        String f = "topF";
        private String secret() { return "topSecret"; }
        static String st() { return "topStatic"; }
        Object make(T t) { return "top"; }
    }
    static class Bottom extends Top<String> {
        String f = "bottomF";
        String secret() { return "bottomSecret"; }
        static String st() { return "bottomStatic"; }
        String make(String t) { return t + super.make(t); }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        for (A a : new A[] {new C() {}, new Diamond(), new ClassWins(), new Both()}) System.out.println(a.who() + " " + a.tag() + " " + A.s());
        // expect: Ap p sA
        // expect: BAp p sA
        // expect: Plain p sA
        // expect: BothBAp p sA
        Bottom b = new Bottom();
        Top t = b;
        System.out.println(t.f + " " + b.f + " " + t.secret() + " " + b.secret() + " " + Top.st() + " " + Bottom.st() + " " + t.make("x"));
        // expect: topF bottomF topSecret bottomSecret topStatic bottomStatic xtop
        try { t.make(1); } catch (ClassCastException e) { System.out.println(e.getMessage()); }
        // expect: class java.lang.Integer cannot be cast to class java.lang.String (java.lang.Integer and java.lang.String are in module java.base of loader 'bootstrap')
        System.out.println(Bottom.class.getNestHost() + " " + A.class.isNestmateOf(Top.class) + " " + MethodSelection.class.getNestMembers().length);
        // expect: class MethodSelection true 11
        System.out.println(Arrays.stream(Bottom.class.getDeclaredMethods()).map(m -> m.getName() + ":" + m.isBridge()).sorted().toList());
        // expect: [make:false, make:true, secret:false, st:false]
    }
}
