// Stresses a classroom program's input and output: Scanner, BufferedReader, println and printf.
// args: 30000
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Scanner;

public class Console {
    public static void main(String[] args) throws IOException {
        int lines = Integer.parseInt(args[0]);
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            text.append("student").append(line).append(' ').append(line * 37 % 101).append('\n');
        }
        System.setIn(new ByteArrayInputStream(text.toString().getBytes()));

        Scanner scanner = new Scanner(System.in);
        while (scanner.hasNext()) {
            String name = scanner.next();
            int mark = scanner.nextInt();
            if (mark > 80) {
                System.out.printf("%-14s %5.1f%n", name, mark / 10.0);
            }
        }

        System.in.reset();
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            System.out.println(line.split(" ")[1]);
        }
    }
}
