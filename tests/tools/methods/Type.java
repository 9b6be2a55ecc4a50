package methods;

import java.util.List;
import java.util.Locale;

/** The primitive types, with the values at which arithmetic tends to go wrong. */
enum Type {
    BOOLEAN("true", "false"),
    BYTE("(byte) 0", "(byte) -1", "(byte) 7", "Byte.MIN_VALUE", "Byte.MAX_VALUE"),
    SHORT("(short) 0", "(short) -1", "(short) 256", "Short.MIN_VALUE", "Short.MAX_VALUE"),
    CHAR("(char) 0", "'a'", "(char) 255", "(char) 0x8000", "Character.MAX_VALUE"),
    INT("0", "1", "-1", "2", "3", "5", "7", "-8", "10", "16", "31", "32", "33", "64", "127", "128", "-129", "255",
            "641", "65535", "65536", "1000000007", "0x40000000", "Integer.MIN_VALUE", "Integer.MAX_VALUE"),
    LONG("0L", "1L", "-1L", "2L", "3L", "7L", "-16L", "10L", "63L", "64L", "0x7fffffffL", "0x80000000L",
            "-0x80000001L", "0xffffffffL", "0x100000000L", "0x123456789abcdefL", "Long.MIN_VALUE", "Long.MAX_VALUE"),
    FLOAT("0f", "-0f", "1f", "-1f", "2f", "0.5f", "0.1f", "0x1p31f", "-0x1p63f", "16777216f", "Float.NaN",
            "Float.MIN_VALUE", "Float.MAX_VALUE", "Float.POSITIVE_INFINITY", "Float.NEGATIVE_INFINITY"),
    DOUBLE("0d", "-0d", "1d", "-1d", "2d", "0.5", "0.1", "-2.5", "0x1p31", "0x1p63", "Double.NaN",
            "Double.MIN_VALUE", "Double.MAX_VALUE", "Double.POSITIVE_INFINITY", "Double.NEGATIVE_INFINITY");

    final List<String> constants;

    Type(String... constants) {
        this.constants = List.of(constants);
    }

    boolean isIntegral() {
        return this != BOOLEAN && this != FLOAT && this != DOUBLE;
    }

    /** As in nextInt and staticInt. */
    String capitalized() {
        return name().charAt(0) + toString().substring(1);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
