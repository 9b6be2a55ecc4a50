// Stresses exceptions as control flow: parse errors, custom exceptions, finally and try-with-resources.
// small: 30000
// large: 300000
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NoSuchElementException;
import java.util.Optional;

public class FormValidator {
    enum Unit { METRE, SECOND, GRAM }

    static final class InvalidField extends Exception {
        InvalidField(String field, Throwable cause) {
            super("invalid " + field, cause);
        }
    }

    /** Leaves a search from any depth. It has no stack trace. */
    static final class Found extends RuntimeException {
        final int depth;

        Found(int depth) {
            super(null, null, false, false);
            this.depth = depth;
        }
    }

    static final class Session implements AutoCloseable {
        static int closed;

        @Override
        public void close() {
            closed++;
        }
    }

    static final String[] AMOUNTS = {"12", "7", "x4", "250", "0", "31", "", "98", "5", "64", "3"};
    static final String[] UNITS = {"METRE", "GRAM", "SECOND", "GRAM", "FURLONG", "METRE", "SECOND"};
    static final int[] PRICES = {3, 5, 8, 13, 21, 34, 55, 89};

    static int amount(String text) throws InvalidField {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new InvalidField("amount", e);
        }
    }

    static int validate(int form) throws InvalidField {
        try (Session session = new Session()) {
            int amount = amount(AMOUNTS[form % AMOUNTS.length]);
            Unit unit = Unit.valueOf(UNITS[form % UNITS.length]);
            return PRICES[form % 9] * 100 / amount + unit.ordinal();
        }
    }

    static void search(int value, int depth) {
        if (value % 7 == 0) {
            throw new Found(depth);
        }
        search(value + 3, depth + 1);
    }

    public static void main(String[] args) {
        int forms = Integer.parseInt(args[0]);
        Deque<Integer> accepted = new ArrayDeque<>();
        long checksum = 0;
        for (int form = 0; form < forms; form++) {
            try {
                accepted.push(validate(form));
            } catch (InvalidField e) {
                checksum += e.getMessage().length() + e.getCause().getMessage().length();
            } catch (IllegalArgumentException | ArithmeticException | ArrayIndexOutOfBoundsException e) {
                checksum += e.getClass().getName().length();
            } finally {
                checksum *= 31;
            }
            try {
                checksum += Optional.of(accepted.pop()).filter(price -> price > 9).orElseThrow();
            } catch (NoSuchElementException e) {
                checksum++;
            }
            try {
                search(form, 0);
            } catch (Found found) {
                checksum += found.depth;
            }
        }
        System.out.println(checksum + " " + Session.closed);
    }
}
