// Stresses text: regular expressions, StringBuilder, split, replace, comparison and number formatting.
// small: 3000
// large: 150000
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class LogScanner {
    static final String[] LEVELS = {"INFO", "WARN", "ERROR", "DEBUG"};
    static final String[] PATHS = {"/index.html", "/api/v2/users", "/static/img/logo.png", "/search", "/cart/items"};
    static final Pattern ENTRY =
            Pattern.compile("(\\d{1,3}(?:\\.\\d{1,3}){3}) \\[(\\w+)] (GET|POST) (\\S+) took (\\d+)ms");
    static final Pattern VOWELS = Pattern.compile("[aeiou]+");

    private static int seed = 2024;

    static int random(int bound) {
        seed = seed * 1_664_525 + 1_013_904_223;
        return (seed >>> 8) % bound;
    }

    static String entry() {
        StringBuilder line = new StringBuilder();
        for (int part = 0; part < 4; part++) {
            line.append(random(256)).append(part < 3 ? '.' : ' ');
        }
        line.append('[').append(LEVELS[random(LEVELS.length)]).append("] ");
        line.append(random(3) == 0 ? "POST " : "GET ").append(PATHS[random(PATHS.length)]);
        return line + "?id=" + random(100_000) + " took " + random(900) + "ms";
    }

    static boolean isPalindrome(String text) {
        return new StringBuilder(text).reverse().toString().equals(text);
    }

    public static void main(String[] args) {
        int lines = Integer.parseInt(args[0]);
        Map<String, Integer> millisByPath = new HashMap<>();
        long checksum = 0;
        for (int i = 0; i < lines; i++) {
            String line = entry();
            Matcher matcher = ENTRY.matcher(line);
            if (!matcher.matches()) {
                throw new IllegalStateException(line);
            }
            String target = matcher.group(4);
            String path = target.substring(0, target.indexOf('?'));
            millisByPath.merge(path, Integer.parseInt(matcher.group(5)), Integer::sum);
            for (String part : path.split("/")) {
                checksum += part.toUpperCase(Locale.ROOT).compareTo(matcher.group(2));
            }
            checksum += isPalindrome(matcher.group(5)) ? 1 : 0;
            checksum += line.contains("users") ? VOWELS.matcher(path).replaceAll("*").length() : 0;
            checksum = checksum * 31 + line.replace("took", "in").trim().hashCode();
            if (i % 16 == 0) {
                checksum += String.format("%-8s %5d %x", matcher.group(2), i, checksum).length();
            }
        }
        System.out.println(checksum + " " + millisByPath.get("/search"));
    }
}
