// The compiler bets that a call always reaches one class, and has to think again when it does not.
//   cortado -Xbatch -XX:+PrintCompilation -Xlog:deoptimization=debug::none samples/Bets.java
public class Bets {
    interface Shape {
        int sides();
    }

    record Triangle() implements Shape {
        public int sides() { return 3; }
    }

    record Square() implements Shape {
        public int sides() { return 4; }
    }

    static int sidesOf(Shape[] shapes) {
        int sum = 0;
        for (int i = 0; i < shapes.length; i++) sum += shapes[i].sides();
        return sum;
    }

    static int oftenSidesOf(Shape... shapes) {
        int last = 0;
        for (int i = 0; i < 1500; i++) last = sidesOf(shapes);
        return last;
    }

    public static void main(String[] args) {
        System.out.println(oftenSidesOf(new Triangle(), new Triangle())); // expect: 6
        System.out.println(oftenSidesOf(new Triangle(), new Square())); // expect: 7
    }
}
