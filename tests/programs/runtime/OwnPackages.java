// A security manager keeps the JDK's internal packages from the program, but not from their own module.
// flags: -Djava.security.manager
// jdk: 17 21 (later libraries have no security manager)
import java.net.http.HttpRequest;

public class OwnPackages {
    public static void main(String[] args) throws Exception {
        System.out.println(HttpRequest.BodyPublishers.ofString("abc").contentLength()); // expect: 3
        try {
            Class.forName("jdk.internal.net.http.RequestPublishers");
        } catch (SecurityException e) {
            System.out.println("denied"); // expect: denied
        }
    }
}
