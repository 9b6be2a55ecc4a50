// Which primitive may stand for which in reflection (JLS 5.1.2), and with what value.
// jdk: 17 (later libraries print some numbers with other digits)
import java.lang.reflect.Array;
import java.util.StringJoiner;

public class WideningTable {
    static final Class<?>[] TYPES = {
        boolean.class, byte.class, short.class, char.class, int.class, long.class, float.class, double.class};

    public static void main(String[] args) {
        row(true); // expect: true - - - - - - -
        row(Byte.MIN_VALUE); // expect: - -128 -128 - -128 -128 -128.0 -128.0
        row(Short.MIN_VALUE); // expect: - - -32768 - -32768 -32768 -32768.0 -32768.0
        row('A'); // expect: - - - A 65 65 65.0 65.0
        row(Integer.MAX_VALUE); // expect: - - - - 2147483647 2147483647 2.14748365E9 2.147483647E9
        row(Long.MIN_VALUE); // expect: - - - - - -9223372036854775808 -9.223372E18 -9.223372036854776E18
        row(-0.0f); // expect: - - - - - - -0.0 -0.0
        row(Double.MIN_VALUE); // expect: - - - - - - - 4.9E-324
    }

    static void row(Object value) {
        StringJoiner row = new StringJoiner(" ");
        for (Class<?> type : TYPES) {
            Object array = Array.newInstance(type, 1);
            try {
                Array.set(array, 0, value);
                row.add(Array.get(array, 0).toString());
            } catch (IllegalArgumentException e) {
                row.add("-");
            }
        }
        System.out.println(row);
    }
}
