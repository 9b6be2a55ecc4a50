// One lambda and one + on strings. Run it with -Xlog:class+load, with and without -XX:-UseDirectLinks.
import java.util.function.UnaryOperator;

public class Lambda {
    public static void main(String[] args) {
        UnaryOperator<String> greet = name -> "Hello, " + name + "!";
        System.out.println(greet.apply("class")); // expect: Hello, class!
    }
}
