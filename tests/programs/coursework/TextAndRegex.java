// Regular expressions, StringBuilder and non-ASCII text on stdin and stdout.
// stdin: naïve café Ελλάδα 日本語 😀
// jdk: 17 (later libraries word their messages differently)
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.*;
import java.util.regex.*;

public class TextAndRegex {
    public static void main(String[] args) throws IOException {
        String s = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        System.out.println(s.toUpperCase(Locale.ROOT) + " " + s.length() + " " + s.codePointCount(0, s.length()) + " " + s.hashCode());
        // expect: NAÏVE CAFÉ ΕΛΛΆΔΑ 日本語 😀 24 23 -942994930
        System.out.println(new StringBuilder(s).reverse().insert(0, '\u00bf') + " " + s.getBytes(StandardCharsets.UTF_8).length);
        // expect: ¿😀 語本日 αδάλλΕ éfac evïan 40
        System.out.println(Normalizer.normalize(s, Normalizer.Form.NFD).replaceAll("\\p{M}", ""));
        // expect: naive cafe Ελλαδα 日本語 😀
        System.out.println(new String(s.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1));
        // expect: naïve café ?????? ??? ?
        Pattern.compile("\\p{L}+").matcher(s).results().forEach(m -> System.out.println(m.start() + ":" + m.group()));
        // expect: 0:naïve
        // expect: 6:café
        // expect: 11:Ελλάδα
        // expect: 18:日本語
        Matcher m = Pattern.compile("(?<key>\\w+)=(?<val>\"[^\"]*\"|\\d+(?:\\.\\d+)?)").matcher("a=1 name=\"x y\" bad= pi=3.14");
        while (m.find()) System.out.println(m.group("key") + " -> " + m.group("val") + " @" + m.end());
        // expect: a -> 1 @3
        // expect: name -> "x y" @14
        // expect: pi -> 3.14 @27
        System.out.println(m.replaceAll("$2:$1") + " " + "abcabc".matches("(.+)\\1") + " " + "1234567".replaceAll("(?<=\\d)(?=(\\d{3})+$)", ","));
        // expect: 1:a "x y":name bad= 3.14:pi true 1,234,567
        System.out.println(Arrays.toString("a,,b,,".split(",")) + Arrays.toString("a,,b,,".split(",", -1)) + "\u00df".toUpperCase(Locale.ROOT).repeat(2));
        // expect: [a, , b][a, , b, , ]SSSS
        try { Pattern.compile("(a["); } catch (PatternSyntaxException e) { System.out.println(e.getMessage()); }
        // expect: Unclosed character class near index 2
        // expect: (a[
        // expect:   ^
        try { "abc".substring(2, 1); } catch (StringIndexOutOfBoundsException e) { System.out.println(e); }
        // expect: java.lang.StringIndexOutOfBoundsException: begin 2, end 1, length 3
    }
}
