// Every thread that touches a mapped file beyond its end is told, and one that does not goes on undisturbed.
// skip java: HotSpot may throw long after the access
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel.MapMode;
import java.util.concurrent.atomic.AtomicInteger;

public class TruncatedMappingThreads {
    static final AtomicInteger TOLD = new AtomicInteger();
    static final Object LOCK = new Object();
    static volatile int polls = 3;
    static volatile byte seen;

    static void touch(MappedByteBuffer buffer, int round) {
        if (round % 2 == 0) {
            buffer.put(5000, (byte) 1);
        } else {
            seen = buffer.get(5000);
        }
    }

    static void keepTouching(MappedByteBuffer buffer) {
        for (int round = 0; round < 500; round++) {
            try {
                touch(buffer, round);
                synchronized (LOCK) {
                    Thread.yield();
                }
                // The error comes at a poll, and a loop has one.
                for (int i = 0; i < polls; i++) {}
            } catch (InternalError e) {
                TOLD.incrementAndGet();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(MapMode.READ_WRITE, 0, 8192);
            file.setLength(4096);
            Thread[] threads = new Thread[4];
            for (int i = 0; i < threads.length; i++) {
                threads[i] = new Thread(() -> keepTouching(buffer));
                threads[i].start();
            }
            for (int round = 0; round < 2000; round++) {
                synchronized (LOCK) {
                    buffer.putInt(0, buffer.getInt(0) + 1);
                }
            }
            for (Thread thread : threads) {
                thread.join();
            }
            System.out.println(TOLD); // expect: 2000
            System.out.println(buffer.getInt(0)); // expect: 2000
        }
    }
}
