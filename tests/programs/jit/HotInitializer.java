// Code compiled while its class is being initialized must still make other threads wait.
// compiled: HotInitializer::peek HotInitializer$Table::<clinit>
public class HotInitializer {
    static class Table {
        static long total;
        static final int LAST;

        static {
            Thread reader = new Thread(HotInitializer::readWhenReady);
            HotInitializer.reader = reader;
            for (int i = 0; i < 200_000; i++) {
                total += i + peek() % 2 * 0 + last();
                if (i == 100_000) reader.start();
            }
            LAST = 7;
        }

        static int last() {
            return Table.LAST;
        }
    }

    static Thread reader;
    static long seen;

    static long peek() {
        return Table.total;
    }

    static void readWhenReady() {
        seen = peek();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Table.total); // expect: 19999900000
        reader.join();
        System.out.println(seen); // expect: 19999900000
        System.out.println(Table.last()); // expect: 7
    }
}
