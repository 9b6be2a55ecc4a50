// Once a shared arena is closed, a compiled loop on another thread throws, and never reads the freed memory.
// jdk: 25
// compiled: SharedArena::readSegment SharedArena::readBuffer
import java.lang.foreign.*;
import java.nio.ByteBuffer;
import java.util.function.ObjLongConsumer;

public class SharedArena {
    static final int SIZE = 40 << 20;  // so large that freeing it unmaps it
    static long sum;

    static void readSegment(MemorySegment segment, long rounds) {
        for (long i = 0; i < rounds; i++) sum += segment.get(ValueLayout.JAVA_INT, i & 0xfffc);
    }

    static void readBuffer(MemorySegment segment, long rounds) {
        ByteBuffer buffer = segment.asByteBuffer();
        for (long i = 0; i < rounds; i++) sum += buffer.getInt((int) i & 0xfffc);
    }

    static void closeUnder(ObjLongConsumer<MemorySegment> read) throws InterruptedException {
        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocate(SIZE);
        read.accept(segment, 20_000);
        Thread reader = new Thread(() -> {
            try {
                read.accept(segment, Long.MAX_VALUE);
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        });
        reader.start();
        Thread.sleep(30);
        arena.close();
        reader.join();
    }

    public static void main(String[] args) throws InterruptedException {
        closeUnder(SharedArena::readSegment); // expect: Already closed
        closeUnder(SharedArena::readBuffer); // expect: Already closed
    }
}
