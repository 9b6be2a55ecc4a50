// A call site must forget its target before that code's memory goes to another method.
// flags: -Xbatch -XX:-Inline -XX:CompileCommand=compileonly,InlineCacheCleaned*::s*
// skip java: needs cortado.VM
import cortado.VM;

public class InlineCacheCleaned {
    interface Shape {
        int sides();
    }

    static class Square implements Shape {
        public int sides() {
            return 4;
        }
    }

    static class Triangle implements Shape {
        public int sides() {
            return 3;
        }
    }

    static int sidesOf(Shape shape) {
        return shape.sides();
    }

    static int squatter() {
        return -1;
    }

    public static void main(String[] args) {
        Shape square = new Square();
        System.out.println(sidesOf(new Triangle()) + sidesOf(square) + squatter()); // expect: 6
        VM.compile(Square.class, "sides");
        VM.compile(InlineCacheCleaned.class, "sidesOf");
        System.out.println(sidesOf(square) + sidesOf(square)); // expect: 8

        VM.invalidate(Square.class, "sides");
        for (int i = 0; i < 3; i++) {
            VM.sweep();
        }
        System.out.println(VM.state(Square.class, "sides")); // expect: flushed
        System.out.println(VM.compile(InlineCacheCleaned.class, "squatter")); // expect: true
        System.out.println(sidesOf(square)); // expect: 4
        System.out.println(VM.state(InlineCacheCleaned.class, "sidesOf")); // expect: in use
    }
}
