// IllegalAccessError for each kind of access that javac would have refused (see AccessChecks.j).
import vault.Safe;

public class AccessChecks {
    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("allowed");
        } catch (IllegalAccessError e) {
            System.out.println(e.getMessage().replaceAll("@0x\\p{XDigit}+", "@ID"));
        }
    }

    public static void main(String[] args) {
        attempt(Outsider::readPrivate);
        // expect: class Outsider tried to access private field vault.Safe.secret (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Outsider::readPackagePrivate);
        // expect: class Outsider tried to access field vault.Safe.internal (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(() -> Outsider.readProtected(new Safe()));
        // expect: class Outsider tried to access protected field vault.Safe.guarded (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Outsider::writeStaticFinal);
        // expect: Update to static final field vault.Safe.LIMIT attempted from a different class (Outsider) than the field's declaring class
        attempt(() -> Outsider.writeFinal(new Safe()));
        // expect: Update to non-static final field vault.Safe.serial attempted from a different class (Outsider) than the field's declaring class
        attempt(Outsider::callPrivate);
        // expect: class Outsider tried to access private method 'void vault.Safe.open()' (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Outsider::callProtected);
        // expect: class Outsider tried to access protected method 'void vault.Safe.forHeirs()' (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Heir::callProtected); // expect: allowed
        attempt(() -> Outsider.callPackagePrivate(new Safe()));
        // expect: class Outsider tried to access method 'void vault.Safe.audit()' (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Outsider::callPrivateConstructor);
        // expect: class Outsider tried to access private method 'void vault.Safe.<init>(int)' (Outsider and vault.Safe are in unnamed module of loader 'app')
        attempt(Outsider::useHiddenClass);
        // expect: failed to access class vault.Hidden from class Outsider (vault.Hidden and Outsider are in unnamed module of loader 'app')
        attempt(Outsider::useHiddenArray);
        // expect: failed to access class vault.Hidden from class Outsider (vault.Hidden and Outsider are in unnamed module of loader 'app')
        attempt(Outsider::useUnexportedClass);
        // expect: class Outsider (in unnamed module @ID) cannot access class jdk.internal.misc.VM (in module java.base) because module java.base does not export jdk.internal.misc to unnamed module @ID
        attempt(() -> HiddenHeir.class.getName());
        // expect: class HiddenHeir cannot access its superclass vault.Hidden (HiddenHeir and vault.Hidden are in unnamed module of loader 'app')
    }
}
