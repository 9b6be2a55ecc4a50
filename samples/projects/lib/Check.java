final class Check {
    static void that(boolean condition, String fault) {
        if (!condition) throw new AssertionError(fault);
    }
}
