// A thread's stack has a fixed size, so endless recursion ends in an error, which can be caught.
// Compare the depths: ./dev run -Xss256k samples/Overflow.java, and then with -Xss4m
public class Overflow {
    static int depth;

    static void dive() {
        depth++;
        dive();
    }

    public static void main(String[] args) {
        try {
            dive();
        } catch (StackOverflowError e) {
            System.out.println("The stack is full"); // expect: The stack is full
            System.err.println("It held " + depth + " frames"); // stderr: It held
        }
    }
}
