// Casts and array stores that have seen one class, and then see null, a subclass, another array and a wrong object.
// compiled: TypeBets::weightOf TypeBets::isHeavy TypeBets::put
public class TypeBets {
    static class Parcel { int weight() { return 1; } }
    static class Crate extends Parcel { int weight() { return 50; } }

    static int weightOf(Object x) {
        Parcel parcel = (Parcel) x;
        return parcel == null ? -1 : parcel.weight();
    }

    static boolean isHeavy(Object x) { return x instanceof Parcel parcel && parcel.weight() > 10; }

    static String put(Object[] shelf, Object x) {
        try {
            shelf[0] = x;
            return "stored";
        } catch (ArrayStoreException e) {
            return shelf[0] == x ? "stored and refused" : "refused";
        }
    }

    static void repeat(Object x, Object[] shelf) {
        java.util.Set<String> outcomes = new java.util.TreeSet<>();
        for (int i = 0; i < 20_000; i++) {
            String weight;
            try { weight = Integer.toString(weightOf(x)); } catch (ClassCastException e) { weight = "no parcel"; }
            outcomes.add(weight + " " + isHeavy(x) + " " + put(shelf, x));
        }
        System.out.println(outcomes);
    }

    public static void main(String[] args) {
        repeat(new Parcel(), new Parcel[1]); // expect: [1 false stored]
        repeat(null, new Parcel[1]);         // expect: [-1 false stored]
        repeat(new Crate(), new Parcel[1]);  // expect: [50 true stored]
        repeat("text", new Parcel[1]);       // expect: [no parcel false refused]
        repeat(new Parcel(), new Crate[1]);  // expect: [1 false refused]
        repeat("text", new Object[1]);       // expect: [no parcel false stored]
    }
}
