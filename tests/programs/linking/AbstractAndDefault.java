// Method selection that finds nothing, something inaccessible, or two defaults (see AbstractAndDefault.j).
// skip later-java: it words these errors differently
import java.util.function.Supplier;

abstract class Task { abstract int size(long scale); }
interface Speaker { String speak(); }
interface Left { default String speak() { return "left"; } }
interface Right { default String speak() { return "right"; } }
interface Undecided extends Left { String speak(); }
class Polite implements Speaker { public String speak() { return "inherited"; } }

class Unfinished extends Task { int size(long scale) { return 0; } }
class CallsAbstractSuper extends Task { int size(long scale) { return 0; } }
class Silent extends Polite {}
class Shy extends Polite {}
class Torn implements Left {}
class Redeclared implements Left {}
class HalfAbstract extends Polite {}
class PrivateTwin extends Polite {}

public class AbstractAndDefault {
    static void attempt(Supplier<Object> call) {
        try {
            System.out.println(call.get());
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        attempt(() -> ((Task) new Unfinished()).size(1));
        // expect: java.lang.AbstractMethodError: Receiver class Unfinished does not define or inherit an implementation of the resolved method 'abstract int size(long)' of abstract class Task.
        attempt(() -> new CallsAbstractSuper().size(1)); // expect: java.lang.AbstractMethodError: 'int Task.size(long)'
        attempt(() -> ((Speaker) new Silent()).speak());
        // expect: java.lang.AbstractMethodError: Receiver class Silent does not define or inherit an implementation of the resolved method 'abstract java.lang.String speak()' of interface Speaker.
        attempt(() -> ((Speaker) new Shy()).speak());
        // expect: java.lang.IllegalAccessError: 'java.lang.String Shy.speak()'
        attempt(() -> new Torn().speak());
        // expect: java.lang.IncompatibleClassChangeError: Conflicting default methods: Left.speak Right.speak
        attempt(() -> ((Left) new Redeclared()).speak());
        // expect: java.lang.AbstractMethodError: Receiver class Redeclared does not define or inherit an implementation of the resolved method 'java.lang.String speak()' of interface Left.
        attempt(() -> ((Speaker) new HalfAbstract()).speak()); // expect: left
        attempt(() -> ((Speaker) new PrivateTwin()).speak()); // expect: inherited
    }
}
