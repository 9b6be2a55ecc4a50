package common;

/** A fault in a tool's input, reported as a message with no stack trace. */
public final class ToolError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ToolError(String message) {
        super(message);
    }

    /** The value of an option such as --jobs. */
    public static int requirePositive(String option, String value) {
        if (!value.matches("[1-9][0-9]{0,8}")) {
            throw new ToolError(option + " needs a positive number, not '" + value + "'");
        }
        return Integer.parseInt(value);
    }
}
