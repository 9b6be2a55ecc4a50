import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Spends few bytecodes on much work, and says when it has begun. It never ends. */
public class Busy {
    public static void main(String[] args) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        ByteBuffer buffer = ByteBuffer.allocateDirect(64 << 20);
        System.out.println("busy");
        while (true) {
            new CRC32().update(buffer.clear());
        }
    }
}
