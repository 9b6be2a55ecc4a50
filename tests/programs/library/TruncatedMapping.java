// Touching a mapped file beyond its end is an InternalError, each time, and the mapping lives on.
// skip java: HotSpot may throw long after the access
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel.MapMode;

public class TruncatedMapping {
    static final int SIZE = 1 << 20;

    static String outcome(Runnable access) {
        try {
            access.run();
            return "no error";
        } catch (InternalError e) {
            return "InternalError";
        }
    }

    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(MapMode.READ_WRITE, 0, SIZE);
            MappedByteBuffer copy = file.getChannel().map(MapMode.PRIVATE, 0, SIZE);
            file.setLength(0);
            System.out.println(outcome(() -> buffer.get(5000))); // expect: InternalError
            System.out.println(outcome(() -> buffer.getLong(4092))); // expect: InternalError
            System.out.println(outcome(() -> buffer.put(5000, (byte) 1))); // expect: InternalError
            System.out.println(outcome(() -> buffer.get(0, new byte[SIZE]))); // expect: InternalError
            System.out.println(outcome(() -> copy.get(0))); // expect: InternalError

            file.setLength(SIZE);
            buffer.put(5000, (byte) 42);
            file.seek(5000);
            System.out.println(file.read()); // expect: 42
        }
    }
}
