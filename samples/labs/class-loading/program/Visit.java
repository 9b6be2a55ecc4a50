// Uses the classes at the end of this file, one step for each argument after the first two.
import cortado.VM;

public class Visit {
    static int henBonus;
    static int eggBonus;
    static Object kept;
    static int seen;
    static int count;

    /** A field that is set by this call is no constant, so its class needs a static initializer. */
    static int next() {
        return ++count;
    }

    static void take(String step) {
        switch (step) {
            case "Circle.class" -> kept = Circle.class;
            case "Puppy.class" -> kept = Puppy.class;
            case "Square-array" -> kept = new Square[3];
            case "Cat-array" -> kept = new Cat[3];
            case "Square.SIDES" -> seen = Square.SIDES;
            case "Cat.LIVES" -> seen = Cat.LIVES;
            case "Square.SIZE" -> seen = Square.SIZE;
            case "Circle.made" -> seen = Circle.made;
            case "Square.corners" -> seen = Square.corners;
            case "Puppy.born" -> seen = Puppy.born;
            case "Cat.LENGTH" -> seen = Cat.LENGTH;
            case "new-Circle" -> kept = new Circle();
            case "new-Puppy" -> kept = new Puppy();
            case "new-Cat" -> kept = new Cat();
            case "Hen.value" -> seen = Hen.value;
            case "Egg.value" -> seen = Egg.value;
            default -> throw new IllegalArgumentException(step);
        }
    }

    /** A place to stop after each step. */
    static void stepDone(int number) {
        VM.postFrames();
    }

    public static void main(String[] args) {
        henBonus = Integer.parseInt(args[0]);
        eggBonus = Integer.parseInt(args[1]);
        VM.markStart();
        for (int i = 2; i < args.length; i++) {
            take(args[i]);
            stepDone(i - 1);
        }
        System.out.println(Hen.value);
        System.out.println(Egg.value);
    }
}

interface Drawable {
    int LAYER = Visit.next();

    default void draw() {}
}

interface Named {
    int LENGTH = Visit.next();
}

class Shape {
    static int made = Visit.next();
}

class Circle extends Shape implements Drawable {
    static int radius = Visit.next();
}

class Polygon extends Shape implements Named {
    static int corners = Visit.next();
}

class Square extends Polygon {
    static final int SIDES = 4;
    static final int SIZE = Visit.next();
}

class Animal {
    static int born = Visit.next();
}

class Dog extends Animal implements Drawable {
    static int tricks = Visit.next();
}

class Puppy extends Dog {
    static int weeks = Visit.next();
}

class Cat extends Animal implements Named {
    static final int LIVES = 9;
    static int naps = Visit.next();
}

class Hen {
    static int early = Visit.henBonus;
    static int value = 2 * Egg.value + Egg.early + early;
}

class Egg {
    static int value = 3 * Hen.value + Hen.early + 5;
    static int early = Visit.eggBonus;
}
