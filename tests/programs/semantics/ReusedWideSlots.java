// Two references take over the slots of a long, one after the other, and both survive a collection.
public class ReusedWideSlots {
    public static void main(String[] args) {
        {
            long wide = args.length;
            System.out.println(wide); // expect: 0
        }
        StringBuilder first = new StringBuilder("first");
        StringBuilder second = new StringBuilder("second");
        System.gc();
        System.out.println(first.append(second)); // expect: firstsecond
    }
}
