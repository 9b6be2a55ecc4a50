import java.util.Scanner;

public class AskEarly {
    static final String NAME;

    static {
        System.out.print("Your name? ");
        NAME = new Scanner(System.in).nextLine();
    }

    public static void main(String[] args) {
        System.out.println("Hello, " + NAME);
    }
}
