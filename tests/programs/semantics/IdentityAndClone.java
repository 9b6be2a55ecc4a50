// String interning, box caches, Object.clone and names of classes.
public class IdentityAndClone {
    static class Other { static String text() { return "shared"; } }
    static class Sheep implements Cloneable {
        byte b = -1; long l = Long.MIN_VALUE; float f = .5f; final int[] wool = {1};
        Object copy() throws CloneNotSupportedException { return clone(); }
    }
    static class Lamb extends Sheep { char c = 'q'; }
    static class Goat { Object copy() throws CloneNotSupportedException { return clone(); } }

    public static void main(String[] args) throws Exception {
        String part = "sha", built = part + "red", fresh = new StringBuilder("never").append(4711).toString();
        System.out.println(("shared" == Other.text()) + " " + ("sha" + "red" == "shared") + " " + (built == "shared") + " " + (built.intern() == "shared"));
        // expect: true true false true
        System.out.println((fresh.intern() == fresh) + " " + (new String(fresh).intern() == fresh) + " " + "\0\uffff\ud800".hashCode());
        // expect: true true 2086881
        System.out.println((Integer.valueOf(127) == Integer.valueOf(127)) + " " + (Integer.valueOf(128) == Integer.valueOf(128)) + " " + Long.valueOf(1).equals(1));
        // expect: true false false
        Lamb a = new Lamb(), b = (Lamb) a.copy();
        a.l++; a.wool[0]++;
        System.out.println((a == b) + " " + b.b + " " + b.l + " " + b.f + " " + b.c + " " + b.wool[0]);
        // expect: false -1 -9223372036854775808 0.5 q 2
        try { new Goat().copy(); } catch (CloneNotSupportedException e) { System.out.println(e); }
        // expect: java.lang.CloneNotSupportedException: IdentityAndClone$Goat
        class Local {}
        for (Class<?> c : new Class<?>[] {Lamb.class, Local.class, new Object() {}.getClass(), int[][].class, void.class, Runnable.class})
            System.out.println(c.getName() + "|" + c.getSimpleName() + "|" + c.getCanonicalName() + "|" + c.getModifiers() + "|" + c.getSuperclass() + "|" + c.getEnclosingMethod());
        // expect: IdentityAndClone$Lamb|Lamb|IdentityAndClone.Lamb|8|class IdentityAndClone$Sheep|null
        // expect: IdentityAndClone$1Local|Local|null|0|class java.lang.Object|public static void IdentityAndClone.main(java.lang.String[]) throws java.lang.Exception
        // expect: IdentityAndClone$1||null|0|class java.lang.Object|public static void IdentityAndClone.main(java.lang.String[]) throws java.lang.Exception
        // expect: [[I|int[][]|int[][]|1041|class java.lang.Object|null
        // expect: void|void|void|1041|null|null
        // expect: java.lang.Runnable|Runnable|java.lang.Runnable|1537|null|null
    }
}
