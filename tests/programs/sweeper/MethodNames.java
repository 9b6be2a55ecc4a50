// How cortado.VM and CompileCommand name methods.
// flags: -XX:CompileCommand=exclude,MethodNames.twice(J) -XX:CompileCommand=exclude,*Names::nev*
// skip java: needs cortado.VM
import cortado.VM;

public class MethodNames {
    static int twice(int x) {
        return 2 * x;
    }

    static long twice(long x) {
        return 2 * x;
    }

    static void never() {}

    static void compile(String name) {
        try {
            System.out.println(VM.compile(MethodNames.class, name));
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        twice(1);
        twice(1L);
        never();
        compile("twice(I)I"); // expect: true
        compile("twice(J)J"); // expect: false
        compile("never"); // expect: false
        compile("twice"); // expect: MethodNames.twice is overloaded: add a descriptor, as in "twice(J)J"
        compile("thrice"); // expect: MethodNames declares no method thrice
    }
}
