// Stresses bytes and bits: ByteBuffer, a VarHandle view, Base64, UTF-8, SHA-256, a table CRC and BitSet.
// small: 1200
// large: 100000
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;

public class PacketCodec {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final int READINGS = 24;
    static final int[] CRC_TABLE = new int[256];

    static {
        for (int i = 0; i < CRC_TABLE.length; i++) {
            int remainder = i;
            for (int bit = 0; bit < 8; bit++) {
                remainder = remainder >>> 1 ^ -(remainder & 1) & 0xEDB88320;
            }
            CRC_TABLE[i] = remainder;
        }
    }

    private static long state = 88172645463325252L;

    static long random() {
        state ^= state << 13;
        state ^= state >>> 7;
        return state ^= state << 17;
    }

    static void putVarint(ByteBuffer buffer, long value) {
        for (; (value & ~0x7FL) != 0; value >>>= 7) {
            buffer.put((byte) (value | 0x80));
        }
        buffer.put((byte) value);
    }

    static long getVarint(ByteBuffer buffer) {
        long value = 0;
        for (int shift = 0;; shift += 7) {
            byte next = buffer.get();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    static byte[] encode(ByteBuffer buffer, int id) {
        byte[] sender = ("sensor-" + id % 97 + (id % 8 == 0 ? "-\u00e9\u20ac" : "")).getBytes(StandardCharsets.UTF_8);
        buffer.clear().putInt(id).putShort((short) sender.length).put(sender);
        for (int i = 0; i < READINGS; i++) {
            putVarint(buffer, random() >>> 2 * i + 8);
            buffer.putFloat(i * 0.5f);
        }
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    static long decode(byte[] packet) {
        ByteBuffer buffer = ByteBuffer.wrap(packet);
        long digest = buffer.getInt();
        byte[] sender = new byte[buffer.getShort()];
        buffer.get(sender);
        digest += new String(sender, StandardCharsets.UTF_8).hashCode();
        while (buffer.hasRemaining()) {
            digest = Long.rotateLeft(digest, 5) ^ getVarint(buffer) + (long) buffer.getFloat();
        }
        return digest;
    }

    static int crc(byte[] bytes) {
        int crc = -1;
        for (byte b : bytes) {
            crc = CRC_TABLE[(crc ^ b) & 0xFF] ^ crc >>> 8;
        }
        return ~crc;
    }

    public static void main(String[] args) throws Exception {
        int packets = Integer.parseInt(args[0]);
        ByteBuffer buffer = ByteBuffer.allocate(512);
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        BitSet seen = new BitSet();
        long checksum = 0;
        for (int id = 0; id < packets; id++) {
            byte[] packet = encode(buffer, id);
            byte[] received = Base64.getDecoder().decode(Base64.getEncoder().encodeToString(packet));
            checksum = checksum * 31 + decode(received) + (Arrays.equals(packet, received) ? 1 : 0);
            seen.flip(crc(received) & 0xFFFF);
            for (int at = 0; at + Long.BYTES <= received.length; at += Long.BYTES) {
                checksum += Long.bitCount((long) LONGS.get(received, at));
            }
            if (id % 4 == 0) {
                checksum += sha.digest(received)[0];
            }
        }
        System.out.println(checksum + " " + seen.cardinality());
    }
}
