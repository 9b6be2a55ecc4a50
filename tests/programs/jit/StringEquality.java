// Compiled code compares strings eight bytes at a time, so try a difference at each place of each length.
// compiled: StringEquality::same
public class StringEquality {
    static boolean same(String a, String b) { return a.equals(b); }

    public static void main(String[] args) {
        int equal = 0, wrong = 0;
        for (int round = 0; round < 30; round++) {
            for (int length = 0; length < 40; length++) {
                char[] letters = new char[length];
                for (int i = 0; i < length; i++) letters[i] = (char) (i * 37 & 255);
                String text = new String(letters);
                if (same(text, new String(letters))) equal++;
                if (same(text, text + "\0")) wrong++;
                for (int i = 0; i < length; i++) {
                    letters[i] ^= 128;
                    if (same(text, new String(letters))) wrong++;
                    letters[i] ^= 128;
                }
            }
        }
        System.out.println(equal + " " + wrong); // expect: 1200 0
    }
}
