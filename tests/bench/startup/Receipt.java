// Stresses start-up with Scanner, an enum switch, BigDecimal and a caught exception.
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Scanner;

public class Receipt {
    enum Kind { FOOD, BOOK }

    public static void main(String[] args) {
        Scanner in = new Scanner("2 FOOD 3.50\n1 BOOK 12.99\n4 TOY 1.25\n");
        BigDecimal total = BigDecimal.ZERO;
        while (in.hasNextInt()) {
            int count = in.nextInt();
            String kind = in.next();
            BigDecimal price = new BigDecimal(in.next());
            try {
                BigDecimal tax = switch (Kind.valueOf(kind)) {
                    case FOOD -> new BigDecimal("1.07");
                    case BOOK -> BigDecimal.ONE;
                };
                total = total.add(price.multiply(tax).multiply(BigDecimal.valueOf(count)));
            } catch (IllegalArgumentException e) {
                System.out.println("Skipped: " + e.getMessage());
            }
        }
        System.out.println("Total: " + total.setScale(2, RoundingMode.HALF_UP));
    }
}
