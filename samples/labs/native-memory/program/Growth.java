// A server whose heap stays small while its process grows. It takes three steps.
// Arguments: a step's name and its count, three times, and then the size of a buffer in KB.
import cortado.VM;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

public class Growth {
    static final List<Object> KEPT = new ArrayList<>();

    static int bufferSize;
    static byte[] templateFile;

    static class Template {
        int render(int page) {
            return page + 1;
        }
    }

    static class Client extends Thread {
        @Override
        public void run() {
            try {
                Thread.sleep(600_000);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static Object accept() {
        Client client = new Client();
        client.setDaemon(true);
        client.start();
        return client;
    }

    static Object generate() throws IllegalAccessException {
        return MethodHandles.lookup().defineHiddenClass(templateFile, true).lookupClass();
    }

    static Object receive() {
        return ByteBuffer.allocateDirect(bufferSize);
    }

    static void step(String name, int count) throws Exception {
        for (int i = 0; i < count; i++) {
            KEPT.add(switch (name) {
                case "accept" -> accept();
                case "generate" -> generate();
                case "receive" -> receive();
                default -> throw new IllegalArgumentException(name);
            });
        }
        Thread.sleep(1);
    }

    public static void main(String[] args) throws Exception {
        bufferSize = 1024 * Integer.parseInt(args[6]);
        try (InputStream in = Growth.class.getResourceAsStream("Growth$Template.class")) {
            templateFile = in.readAllBytes();
        }
        for (int i = 0; i < 6; i += 2) {
            step(args[i], 1); // The first time loads classes of the JDK's, which would blur the picture.
        }

        VM.markStart();
        measure();
        for (int i = 0; i < 6; i += 2) {
            step(args[i], Integer.parseInt(args[i + 1]));
            measure();
        }
    }

    static void measure() {
        VM.postTotals();
        measured();
    }

    /** A place for a breakpoint, at which the tracker is up to date. */
    static void measured() {}
}
