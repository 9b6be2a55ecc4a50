// A method with no overrides is inlined; an overriding class is then loaded in mid-loop.
// compiled: LateSubclass::run
public class LateSubclass {
    static class Base { int step(int x) { return x + 1; } }
    static class Late extends Base { int step(int x) { return x * 3; } }
    static class Later extends Late { int step(int x) { return super.step(x) - 7; } }
    static Base current = new Base();

    static void maybeSwap(int i, int at, String name) throws Exception {
        if (i == at) current = (Base) Class.forName("LateSubclass$" + name).getDeclaredConstructor().newInstance();
    }
    static long run(int n, int at, String name) throws Exception {
        long h = 0;
        for (int i = 0; i < n; i++) { maybeSwap(i, at, name); h = h * 31 + current.step(i); }
        return h;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(run(200000, -1, null)); // expect: 3060868375429225120
        System.out.println(run(300000, 250000, "Late")); // expect: 7918435097914922560
        System.out.println(run(300000, 250000, "Later")); // expect: 9038147004849613520
        System.out.println(run(10, 5, "Base")); // expect: -188514507977815
    }
}
