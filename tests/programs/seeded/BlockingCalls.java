// A thread that blocks in a pipe, a selector or waitFor gives up its turn, and timeouts still expire.
// flags: -XX:Seed=2
// flags java: -XX:+IgnoreUnrecognizedVMOptions
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;

public class BlockingCalls {
    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        new Thread(() -> {
            try (Pipe.SinkChannel sink = pipe.sink()) {
                Thread.sleep(20);
                sink.write(ByteBuffer.allocate(300_000)); // more than the pipe holds
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }).start();
        System.out.println(Channels.newInputStream(pipe.source()).readAllBytes().length); // expect: 300000

        try (Selector selector = Selector.open()) {
            long start = System.nanoTime();
            selector.select(50);
            System.out.println(System.nanoTime() - start > 10_000_000); // expect: true
        }

        Process child = new ProcessBuilder("sh", "-c", "read word; echo $word$word; exit 3").start();
        try (var input = child.getOutputStream()) {
            input.write("echo\n".getBytes());
        }
        System.out.print(new String(child.getInputStream().readAllBytes())); // expect: echoecho
        System.out.println(child.waitFor()); // expect: 3
    }
}
