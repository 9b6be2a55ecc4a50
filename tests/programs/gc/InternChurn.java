// Interned strings that are still used keep their identity, while the table grows, loses most and shrinks.
// skip gc-stress: it collects by itself
public class InternChurn {
    static String key(int round, int number) {
        return (round + ":" + number).intern();
    }

    public static void main(String[] args) {
        String[][] kept = new String[6][300];
        int same = 0;
        for (int round = 0; round < kept.length; round++) {
            for (int number = 0; number < (round == 1 ? 30_000 : 6_000); number++) {
                String key = key(round, number);
                if (number < 300) {
                    kept[round][number] = key;
                }
            }
            System.gc();
        }
        for (int round = 0; round < kept.length; round++) {
            for (int number = 0; number < 300; number++) {
                same += key(round, number) == kept[round][number] ? 1 : 0;
            }
        }
        System.out.println(same); // expect: 1800
        System.out.println(key(1, 20_000) == "1:20000"); // expect: true
    }
}
