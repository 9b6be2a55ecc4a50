// In a class file from before Java 9, any method of a class may store to the class's final fields.
// compiled: OldCounter::next OldCounter::peek
public class OldFinals {
    public static void main(String[] args) {
        int last = 0, seen = 0;
        for (int i = 0; i < 5000; i++) seen += OldCounter.peek();  // compiled before any store has run
        for (int i = 0; i < 5000; i++) last = OldCounter.next();
        System.out.println(seen + " " + last + " " + OldCounter.peek()); // expect: 0 15000 15000
    }
}
