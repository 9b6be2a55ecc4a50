// Mapped files, and blocked channel reads that an interrupt or a close must end (the JDK does that with a signal).
import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Arrays;

public class Channels {
    static Thread startBlockedReader(Pipe pipe) throws InterruptedException {
        Thread reader = new Thread(() -> {
            try {
                pipe.source().read(ByteBuffer.allocate(1));
            } catch (IOException e) {
                System.out.println(e);
            }
        });
        reader.start();
        while (Arrays.stream(reader.getStackTrace()).noneMatch(frame -> frame.getMethodName().equals("read0"))) {
            Thread.sleep(1);
        }
        return reader;
    }

    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("mapped.bin"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
            file.map(FileChannel.MapMode.READ_WRITE, 0, 4096).asIntBuffer().put(new int[] {1, 2, 3, 0x01020304});
            ByteBuffer bytes = ByteBuffer.allocate(6);
            file.read(bytes, 10);
            System.out.println(file.size() + " " + Arrays.toString(bytes.array()));
            // expect: 4096 [0, 3, 1, 2, 3, 4]
            // expect: java.nio.channels.ClosedByInterruptException
            // expect: java.nio.channels.AsynchronousCloseException
        }

        Thread interrupted = startBlockedReader(Pipe.open());
        interrupted.interrupt();
        interrupted.join();

        Pipe pipe = Pipe.open();
        Thread abandoned = startBlockedReader(pipe);
        System.gc();
        pipe.source().close();
        abandoned.join();
    }
}
