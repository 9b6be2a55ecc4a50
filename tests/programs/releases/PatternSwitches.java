// Switches on types, record patterns and guards, which link through SwitchBootstraps.
// jdk: 21 25
import java.util.List;

public class PatternSwitches {
    sealed interface Shape {}
    record Circle(int radius) implements Shape {}
    record Pair(Shape left, Shape right) implements Shape {}
    enum Mark implements Shape { DOT, DASH }

    static String describe(Shape shape) {
        return switch (shape) {
            case null -> "nothing";
            case Circle(int radius) when radius > 9 -> "large circle";
            case Circle circle -> "circle " + circle.radius();
            case Pair(Circle(var a), Circle(var b)) -> "circles " + (a + b);
            case Pair(var left, var right) -> describe(left) + " and " + describe(right);
            case Mark.DOT -> "dot";
            case Mark other -> other.name();
        };
    }

    record Broken(int value) {
        public int value() { throw new IllegalStateException("accessor"); }
    }

    public static void main(String[] args) {
        System.out.println(describe(new Circle(10))); // expect: large circle
        System.out.println(describe(new Pair(new Circle(1), new Circle(2)))); // expect: circles 3
        System.out.println(describe(new Pair(Mark.DOT, null))); // expect: dot and nothing
        System.out.println(describe(Mark.DASH)); // expect: DASH

        List<Shape> shapes = List.of(new Circle(1), Mark.DOT, new Pair(Mark.DASH, new Circle(12)));
        int letters = 0;
        for (int i = 0; i < 30_000; i++) letters += describe(shapes.get(i % 3)).length();
        System.out.println(letters); // expect: 320000

        try {
            if ((Object) new Broken(1) instanceof Broken(int value)) System.out.println(value);
        } catch (MatchException e) {
            System.out.println(e.getCause().getMessage()); // expect: accessor
        }
    }
}
