// Stresses start-up with files and dates.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;

public class Diary {
    public static void main(String[] args) throws IOException {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "diary-" + System.nanoTime());
        Files.write(file, List.of("2024-03-01,rain", "2024-02-28,sun", "2024-02-29,fog"));
        TreeMap<LocalDate, String> days = new TreeMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] parts = line.split(",");
            days.put(LocalDate.parse(parts[0]), parts[1]);
        }
        Files.delete(file);
        days.forEach((day, weather) -> System.out.println(day.getDayOfWeek() + " " + day + ": " + weather));
    }
}
