// Scanner on stdin, printf and String.format with grouping and locales, command-line arguments.
// args: Algebra 60
// stdin: 4
// stdin: Ada 91.5 88 79
// stdin: Bo 55.25 61 40
// stdin: Cy 70 oops 82 66
// stdin: Dee 100 99 98
// stdin: the rest of, the line
import java.text.*;
import java.util.*;

public class GradeReport {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in).useLocale(Locale.US);
        int n = in.nextInt(), pass = Integer.parseInt(args[1]);
        System.out.printf("%-10s|%10S|%n", args[0], args[0]);
        // expect: Algebra   |   ALGEBRA|
        // expect: Ada     86.17  true 86.16666666666667
        // expect: Bo      52.08 false 52.083333333333336
        for (int i = 0; i < n; i++) {
            String name = in.next();
            double sum = in.nextDouble();
            for (int k = 0; k < 2; ) {
                try { sum += in.nextInt(); k++; }
                catch (InputMismatchException e) { System.out.println("skipped " + in.next()); } // expect: skipped oops
            }
            System.out.printf("%-5s %7.2f %5b %s%n", name, sum / 3, sum / 3 >= pass, sum / 3);
            // expect: Cy      72.67  true 72.66666666666667
            // expect: Dee     99.00  true 99.0
        }
        in.nextLine();
        System.out.println(Arrays.toString(in.nextLine().split(",\\s*")) + " " + in.hasNext());
        // expect: [the rest of, the line] false
        try { in.nextLine(); } catch (NoSuchElementException e) { System.out.println(e); }
        // expect: java.util.NoSuchElementException: No line found
        for (Locale l : List.of(Locale.US, Locale.GERMANY, Locale.FRANCE))
            System.out.println(String.format(l, "%,d %,.3f ", 1234567890123L, -9876543.21987)
                + NumberFormat.getCurrencyInstance(l).format(1234.5));
        // expect: 1,234,567,890,123 -9,876,543.220 $1,234.50
        // expect: 1.234.567.890.123 -9.876.543,220 1.234,50 €
        // expect: 1 234 567 890 123 -9 876 543,220 1 234,50 €
        System.out.printf("%08.3f %+d %x %o %e %c %(d %%%n", Math.PI, 7, -1, 64, 12345.678, 'z', -5);
        // expect: 0003.142 +7 ffffffff 100 1.234568e+04 z (5) %
        System.out.println(new DecimalFormat("#,##0.00").format(1234567.895)); // expect: 1,234,567.90
    }
}
