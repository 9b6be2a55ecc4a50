import java.util.Scanner;

public class Ask {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Your name? ");
        while (in.hasNextLine()) System.out.println("Hello, " + in.nextLine());
        System.out.println("Bye");
    }
}
