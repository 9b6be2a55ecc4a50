// A class hierarchy with callbacks: the cells of a sheet, whose formulas are planned and then run many times.
// large: 200
import java.util.*;
import java.util.function.*;

public class Spreadsheet {
    enum Urgency { NOW, SOON, LATER }

    static final class Cell {
        int value, stamp;
        boolean isFixed = true;
        Urgency urgency = Urgency.LATER;
        Formula source;
        final List<Formula> readers = new ArrayList<>(2);
    }

    abstract static class Formula {
        final Cell target;
        final Urgency urgency;

        Formula(Cell target, Urgency urgency) {
            this.target = target;
            this.urgency = urgency;
        }

        abstract void forEachInput(Consumer<Cell> action);

        abstract boolean anyInput(Predicate<Cell> test);

        abstract void compute();

        void attach() {
            target.source = this;
            forEachInput(input -> input.readers.add(this));
            target.isFixed = !anyInput(input -> !input.isFixed);
            forEachInput(input -> target.urgency = input.urgency.compareTo(urgency) > 0 ? input.urgency : urgency);
        }

        boolean isReady(int stamp) { return !anyInput(input -> input.stamp != stamp && !input.isFixed); }
    }

    static class Copy extends Formula {
        final Cell from;

        Copy(Cell from, Cell target) {
            super(target, Urgency.NOW);
            this.from = from;
        }

        void forEachInput(Consumer<Cell> action) { action.accept(from); }

        boolean anyInput(Predicate<Cell> test) { return test.test(from); }

        void compute() { target.value = from.value; }
    }

    static final class Scale extends Copy {
        final Cell factor, offset;

        Scale(Cell from, Cell factor, Cell offset, Cell target) {
            super(from, target);
            this.factor = factor;
            this.offset = offset;
        }

        void forEachInput(Consumer<Cell> action) {
            action.accept(from);
            action.accept(factor);
            action.accept(offset);
        }

        boolean anyInput(Predicate<Cell> test) { return test.test(from) || test.test(factor) || test.test(offset); }

        void compute() { target.value = from.value * factor.value + offset.value; }
    }

    static final class Typed extends Formula {
        Typed(Cell target) { super(target, Urgency.SOON); }

        void forEachInput(Consumer<Cell> action) {}

        boolean anyInput(Predicate<Cell> test) { return false; }

        void compute() { target.value++; }
    }

    static List<Formula> plan(Formula edit, int stamp) {
        List<Formula> plan = new ArrayList<>();
        Deque<Formula> waiting = new ArrayDeque<>(List.of(edit));
        while (!waiting.isEmpty()) {
            Formula formula = waiting.poll();
            if (formula.target.stamp == stamp || !formula.isReady(stamp)) continue;
            plan.add(formula);
            formula.target.stamp = stamp;
            formula.target.readers.forEach(waiting::add);
        }
        return plan;
    }

    static long recalculate(int rows) {
        Cell first = new Cell(), factor = new Cell(), offset = new Cell(), last = first;
        factor.value = 3;
        offset.value = 7;
        Formula edit = new Typed(first);
        edit.attach();
        first.isFixed = false;
        for (int row = 0; row < rows; row++) {
            Cell cell = new Cell();
            (row % 8 == 0 ? new Scale(last, factor, offset, cell) : new Copy(last, cell)).attach();
            last = cell;
        }
        long sum = 0;
        for (int stamp = 1; stamp <= 4; stamp++) {
            List<Formula> plan = plan(edit, stamp);
            for (int i = 0; i < 10; i++) plan.forEach(Formula::compute);
            sum += last.value;
        }
        return sum;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 50; i++) checksum = checksum * 31 + recalculate(1000 + i);
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
