// Work in the VM and in native code takes virtual time by its size, so a sleeper wakes while another
// thread does little else. If it took none, each of these would be done millions of times.
// flags: -XX:Seed=1
// skip java: the counts are those of a virtual clock
// skip gc-stress: its collections take time too
// skip none: it allocates more than its heap holds
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

public class WorkTakesTime {
    static volatile boolean isOver;

    public static void main(String[] args) throws Exception {
        byte[] from = new byte[4 << 20];
        byte[] to = new byte[4 << 20];
        Object[] objects = new Object[1 << 20];
        ByteBuffer direct = ByteBuffer.allocateDirect(4 << 20);
        repeat("bytes", () -> System.arraycopy(from, 0, to, 0, from.length)); // expect: bytes true
        repeat("objects", () -> System.arraycopy(objects, 1, objects, 0, objects.length - 1)); // expect: objects true
        repeat("clone", from::clone); // expect: clone true
        repeat("buffer", () -> direct.clear().put(from)); // expect: buffer true
        repeat("checksum", () -> new CRC32().update(direct.clear())); // expect: checksum true
        repeat("collection", System::gc); // expect: collection true
        repeat("deflate", () -> { // expect: deflate true
            Deflater deflater = new Deflater(Deflater.BEST_SPEED);
            deflater.setInput(from);
            deflater.deflate(to);
            deflater.end();
        });
    }

    static void repeat(String name, Runnable work) throws InterruptedException {
        int[] rounds = {0};
        isOver = false;
        Thread worker = new Thread(() -> {
            for (; !isOver; rounds[0]++) {
                work.run();
            }
        });
        worker.start();
        Thread.sleep(10);
        isOver = true;
        worker.join();
        System.out.println(name + " " + (rounds[0] > 0 && rounds[0] < 100));
    }
}
