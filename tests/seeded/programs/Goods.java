/** Each class is loaded by whichever thread needs it first. */
class Goods {
    record Apple(int grams) {}

    static class Pear {}

    enum Plum { RIPE }

    static Object make(int kind) {
        return switch (kind) {
            case 0 -> new Apple(kind);
            case 1 -> new Pear();
            case 2 -> Plum.RIPE;
            default -> new int[kind];
        };
    }
}
