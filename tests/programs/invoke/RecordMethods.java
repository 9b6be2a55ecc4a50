// A record's toString, hashCode and equals, over components of every type.
// The seeded mode runs it through the bootstrap methods.
import java.util.List;

public class RecordMethods {
    record Nothing() {}

    record One(String only) {}

    record All(boolean z, byte b, char c, short s, int i, long l, float f, double d, List<String> list) {}

    record Real(float f, double d) {}

    record Arrays(int[] numbers) {}

    record Pair(Object first, Object second) {}

    static final class Asked {
        final String name;

        Asked(String name) {
            this.name = name;
        }

        @Override
        @SuppressWarnings("overrides")
        public boolean equals(Object other) {
            System.out.print(name);
            return true;
        }
    }

    static All all(long l) {
        return new All(true, (byte) -1, 'c', (short) -2, 3, l, 5.5f, 6.25, List.of("x"));
    }

    public static void main(String[] args) {
        record Local(int x) {}
        System.out.println(new Nothing() + " " + new Nothing().hashCode()); // expect: Nothing[] 0
        System.out.println(new One(null) + " " + new One(null).hashCode() + " " + new Local(7)); // expect: One[only=null] 0 Local[x=7]
        System.out.println(all(1L << 40)); // expect: All[z=true, b=-1, c=c, s=-2, i=3, l=1099511627776, f=5.5, d=6.25, list=[x]]
        System.out.println(all(1L << 40).hashCode()); // expect: -1759152145
        System.out.println(all(4).equals(all(4)) + " " + all(4).equals(all(4 + (1L << 32)))); // expect: true false
        System.out.println(all(4).equals(null) + " " + new Nothing().equals(new One(""))); // expect: false false
        System.out.println(new Nothing().equals(new Nothing()) + " " + new One(null).equals(new One(null))); // expect: true true
        System.out.println(new Real(Float.NaN, Double.NaN).equals(new Real(Float.NaN, Double.NaN))); // expect: true
        System.out.println(new Real(0f, 0).equals(new Real(-0f, 0)) || new Real(0, 0d).equals(new Real(0, -0d))); // expect: false
        System.out.println(new Arrays(new int[0]).equals(new Arrays(new int[0]))); // expect: false

        Pair pair = new Pair(new Asked("first "), new Asked("second "));
        System.out.println(pair.equals(pair)); // expect: true
        System.out.println(pair.equals(new Pair(1, 2))); // expect: second first true
    }
}
