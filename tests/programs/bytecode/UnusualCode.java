// Legal bytecode (in UnusualCode.j) of shapes that javac never produces.
public class UnusualCode {
    public static void main(String[] args) throws Exception {
        System.out.println(Unusual.sumOnStack(50_000)); // expect: 1250025000
        System.out.println(Unusual.jumpIntoSequence(0, 5) + " " + Unusual.jumpIntoSequence(1, 5)); // expect: 105 6
        System.out.println(Unusual.irreducible(4) + " " + Unusual.irreducible(5)); // expect: 44 45
        System.out.println(Unusual.leftovers()); // expect: 9
        System.out.println(Unusual.handlerCoversItself(3)); // expect: 3
        System.out.println(Unusual.unconstructedInLocal()); // expect: constructed late
        System.out.println(Unusual.twins()); // expect: 43
        System.out.println(Unusual.answer()); // expect: 42
        System.out.println(Unusual.class.getDeclaredField("NOT_FINAL").get(null)); // expect: from ConstantValue
    }
}
