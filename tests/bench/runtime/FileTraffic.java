// Stresses files: writing and reading text, binary data and a channel, then a zip, a CRC and a digest of it all.
// args: 12
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;

public class FileTraffic {
    static final int LINES = 20_000;

    static void writeText(Path file, int round) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            for (int line = 0; line < LINES; line++) {
                writer.write("order " + line + " of round " + round + " was packed, paid for and sent\n");
            }
        }
    }

    static long readInts(Path file) throws IOException {
        long sum = 0;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int i = 0; i < LINES; i++) {
                sum += in.readInt();
            }
        }
        return sum;
    }

    static long checksumOfChannel(Path file) throws IOException {
        CRC32 crc = new CRC32();
        ByteBuffer buffer = ByteBuffer.allocate(8192);
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(buffer.clear()) >= 0) {
                crc.update(buffer.flip());
            }
        }
        return crc.getValue();
    }

    public static void main(String[] args) throws Exception {
        Path file = Files.createTempFile("traffic", ".txt");
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            writeText(file, round);
            checksum += Files.readAllLines(file).stream().filter(line -> line.contains("7 of")).count();
            checksum += readInts(file) + checksumOfChannel(file);
            byte[] content = Files.readAllBytes(file);
            digest.update(content);
            try (OutputStream zip = new GZIPOutputStream(Files.newOutputStream(file))) {
                zip.write(content, 0, content.length / 4);
            }
        }
        Files.delete(file);
        System.out.println(checksum + " " + Arrays.hashCode(digest.digest()));
    }
}
