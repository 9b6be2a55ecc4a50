// Supertypes that changed (in ChangedHierarchy.j) after their subtypes and users were compiled.
// skip later-java: it words these errors differently
class BecameInterface { static void help() {} }
class ExtendsInterface extends BecameInterface {}
interface BecameClass { void run(); }
class ImplementsClass implements BecameClass { public void run() {} }
class BecameAbstract {}
class BecameFinal {}
class ExtendsFinal extends BecameFinal {}
class HasFinalMethod { void act() {} }
class OverridesFinal extends HasFinalMethod { void act() {} }
class NoLongerRunnable implements Runnable { public void run() {} }
class Chicken {}
class Egg extends Chicken {}
class Orphan {}
sealed interface Shape permits Circle {}
final class Circle implements Shape {}
class Intruder {}

public class ChangedHierarchy {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no error");
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        attempt(() -> ExtendsInterface.class.getName());
        // expect: java.lang.IncompatibleClassChangeError: class ExtendsInterface has interface BecameInterface as super class
        attempt(() -> BecameInterface.help());
        // expect: java.lang.IncompatibleClassChangeError: Method 'void BecameInterface.help()' must be InterfaceMethodref constant
        attempt(() -> new BecameInterface()); // expect: java.lang.InstantiationError: BecameInterface
        attempt(() -> ImplementsClass.class.getName());
        // expect: java.lang.IncompatibleClassChangeError: class ImplementsClass can not implement BecameClass, because it is not an interface (BecameClass is in unnamed module of loader 'app')
        attempt(() -> ((BecameClass) null).run());
        // expect: java.lang.IncompatibleClassChangeError: Found class BecameClass, but interface was expected
        attempt(() -> new BecameAbstract()); // expect: java.lang.InstantiationError: BecameAbstract
        attempt(() -> ExtendsFinal.class.getName());
        // expect: java.lang.IncompatibleClassChangeError: class ExtendsFinal cannot inherit from final class BecameFinal
        attempt(() -> OverridesFinal.class.getName());
        // expect: java.lang.IncompatibleClassChangeError: class OverridesFinal overrides final method HasFinalMethod.act()V
        attempt(() -> { Runnable task = new NoLongerRunnable(); task.run(); });
        // expect: java.lang.IncompatibleClassChangeError: Class NoLongerRunnable does not implement the requested interface java.lang.Runnable
        attempt(() -> Egg.class.getName()); // expect: java.lang.ClassCircularityError: Egg
        attempt(() -> Orphan.class.getName()); // expect: java.lang.NoClassDefFoundError: Vanished
        attempt(() -> new Circle()); // expect: no error
        attempt(() -> Intruder.class.getName());
        // expect: java.lang.IncompatibleClassChangeError: class Intruder cannot implement sealed interface Shape
    }
}
