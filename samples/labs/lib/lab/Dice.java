package lab;

import java.util.ArrayList;
import java.util.List;

/** A seed's choices. The arithmetic is SplitMix64's, so no release of the JDK can change them. */
public final class Dice {
    private long state;

    public Dice(long seed) {
        state = seed;
    }

    /** Both ends are included. */
    public int between(int low, int high) {
        state += 0x9e3779b97f4a7c15L;
        long bits = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return low + Math.floorMod(bits ^ (bits >>> 31), high - low + 1);
    }

    public <T> T pick(List<T> choices) {
        return choices.get(between(0, choices.size() - 1));
    }

    public <T> List<T> shuffled(List<T> items) {
        List<T> left = new ArrayList<>(items);
        List<T> drawn = new ArrayList<>();
        while (!left.isEmpty()) {
            drawn.add(left.remove(between(0, left.size() - 1)));
        }
        return drawn;
    }

    /** Numbers from low to high, no two the same, in random order. */
    public List<Integer> distinct(int count, int low, int high) {
        if (count > high - low + 1) {
            throw new IllegalArgumentException("the range has fewer than " + count + " numbers");
        }
        List<Integer> numbers = new ArrayList<>();
        while (numbers.size() < count) {
            int number = between(low, high);
            if (!numbers.contains(number)) {
                numbers.add(number);
            }
        }
        return numbers;
    }
}
