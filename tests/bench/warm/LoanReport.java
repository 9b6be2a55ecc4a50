// Pipelines of streams over records: grouping, sorting and sums, as a report would.
// large: 200
import java.util.*;
import java.util.stream.*;

public class LoanReport {
    record Book(String title, String shelf, int pages) {}

    record Loan(Book book, int reader, int days) {
        boolean isLate() { return days > 21; }
    }

    static long report(List<Loan> loans) {
        long late = loans.stream().filter(Loan::isLate).mapToInt(loan -> loan.days() - 21).sum();
        Map<String, Long> byShelf = loans.stream().collect(Collectors.groupingBy(loan -> loan.book().shelf(), Collectors.counting()));
        List<String> thickest = loans.stream().map(Loan::book).filter(book -> book.pages() > 700).distinct()
                .sorted(Comparator.comparingInt(Book::pages).thenComparing(Book::title)).limit(5).map(Book::title).toList();
        long quick = IntStream.range(0, 40)
                .filter(reader -> loans.subList(reader, reader + 8).stream().anyMatch(loan -> loan.days() < 3)).count();
        return late + byShelf.hashCode() + thickest.hashCode() + quick;
    }

    public static void main(String[] args) {
        Random random = new Random(9);
        List<Book> books = IntStream.range(0, 200).mapToObj(i -> new Book("Volume " + i, "S" + i % 12, 50 + random.nextInt(800))).toList();
        List<Loan> loans = new ArrayList<>();
        for (int i = 0; i < 1000; i++) loans.add(new Loan(books.get(random.nextInt(200)), random.nextInt(90), random.nextInt(30)));
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 200; i++) checksum = checksum * 31 + report(loans);
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
