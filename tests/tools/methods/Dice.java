package methods;

import java.util.List;
import java.util.SplittableRandom;

/** All the choices that make one method, drawn from its seed. */
final class Dice {
    private final SplittableRandom random;
    private int names;

    Dice(int seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int low, int high) {
        return low + below(high - low + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /** Mostly the types that programs use most. */
    Type type() {
        return percent(55) ? pick(List.of(Type.INT, Type.INT, Type.LONG, Type.DOUBLE)) : pick(List.of(Type.values()));
    }

    Type numericType() {
        Type type = type();
        return type == Type.BOOLEAN ? Type.FLOAT : type;
    }

    String freshName(String prefix) {
        return prefix + names++;
    }
}
