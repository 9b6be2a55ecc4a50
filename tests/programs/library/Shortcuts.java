// The library's loops that cortado does in C++ (vm/jdk/accelerators/shortcuts), at every short length, and with the
// arguments that they decline. Each line folds many results, often enough for the caller to be compiled.
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

public class Shortcuts {
    interface Trial {
        long run(int length) throws Exception;
    }

    static class Pair implements Cloneable {
        long number;
        Object other;

        @Override
        public Pair clone() throws CloneNotSupportedException {
            return (Pair) super.clone();
        }
    }

    static class Single {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static final Random random = new Random(1);

    static void print(String name, Trial trial) {
        long hash = 0;
        for (int round = 0; round < 600; round++) {
            try {
                hash = hash * 1_000_003 + trial.run(round % 150);
            } catch (Exception e) {
                hash = hash * 1_000_003 + e.getClass().getName().length();
            }
        }
        System.out.println(name + " " + Long.toHexString(hash));
    }

    /** Few different letters, so that searches succeed, and sometimes one at the edge of ASCII or Latin-1. */
    static String text(int length) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append((char) ('a' + random.nextInt(3)));
        }
        return random.nextBoolean() ? text.toString() : changed(text.toString());
    }

    static String changed(String text) {
        char[] chars = text.toCharArray();
        if (chars.length > 0) {
            chars[random.nextInt(chars.length)] = "a\0\u007f\u0080\u00ff\u0100".charAt(random.nextInt(6));
        }
        return new String(chars);
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Sometimes just out of bounds. */
    static int index(int length) {
        return random.nextInt(length + 3) - 1;
    }

    static long compareStrings(int length) {
        String text = text(length);
        String other = changed(text) + (length % 3 == 0 ? "a" : "");
        return text.hashCode() + 7L * text.compareTo(other) + (text.equals(other) ? 1 : 0);
    }

    static long search(int length) {
        String text = text(length);
        return text.indexOf(text(length % 5), index(length)) + 200L * text.indexOf('c', index(length))
                + 40_000L * text.indexOf(0xff) + 8_000_000L * text.indexOf(0x161);
    }

    static long recode(int length) throws Exception {
        ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text(length).toCharArray()));
        String direct = new String(encoded.array(), 0, encoded.limit(), StandardCharsets.UTF_8);
        char[] chars = new char[length + 2];
        StandardCharsets.UTF_8.decode(encoded).toString().getChars(0, length, chars, index(2));
        return 31L * Arrays.hashCode(chars) + direct.hashCode();
    }

    static long fill(int length) {
        boolean[] booleans = new boolean[length];
        char[] chars = new char[length];
        float[] floats = new float[length];
        long[] longs = new long[length];
        Arrays.fill(booleans, true);
        Arrays.fill(chars, length / 3, length / 2, '\uffee');
        Arrays.fill(floats, -0.0f);
        Arrays.fill(length == 9 ? null : longs, index(length), index(length), Long.MIN_VALUE + length);
        return Arrays.deepHashCode(new Object[] {booleans, chars, floats, longs});
    }

    static long mismatch(int length) {
        char[] chars = text(length).toCharArray();
        long[] longs = random.longs(length).toArray();
        long[] others = longs.clone();
        others[index(length)] ^= 1L << random.nextInt(64);
        return Arrays.mismatch(chars, changed(new String(chars)).toCharArray()) + 200L * Arrays.mismatch(longs, others);
    }

    static long allocate(int length) throws Exception {
        Pair pair = new Pair();
        pair.number = random.nextLong();
        pair.other = Array.newInstance(length % 7 == 0 ? void.class : Pair.class, length - 2);
        Pair copy = pair.clone();
        Object last = length % 11 == 0 ? new Single().copy() : copy.other;
        return copy == pair ? 0 : copy.number + ((Pair[]) last).length;
    }

    static long multiply(int length) {
        BigInteger x = new BigInteger(1, bytes(length));
        BigInteger ones = BigInteger.ONE.shiftLeft(32 * (length % 40)).subtract(BigInteger.ONE);
        BigInteger modulus = new BigInteger(1, bytes(length % 30)).setBit(0);
        return x.multiply(ones).multiply(ones.add(x)).pow(2).hashCode()
                + x.modPow(BigInteger.valueOf(37), modulus).hashCode()
                + modulus.modPow(BigInteger.TEN, ones.max(BigInteger.ONE)).hashCode();
    }

    static long digest(String algorithm, int length) throws Exception {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        digest.update(bytes(length + 3), 3, length);
        return Arrays.hashCode(digest.digest());
    }

    static long checksum(Checksum sum, int length) {
        byte[] data = bytes(5 * length);
        sum.update(length);
        sum.update(data, length % 7, data.length - length % 7);
        sum.update(ByteBuffer.allocateDirect(data.length).put(data).position(length));
        sum.update(data, index(length), length);
        return sum.getValue();
    }

    public static void main(String[] args) {
        print("compare", Shortcuts::compareStrings); // expect: compare cdf41d915dbd736e
        print("search", Shortcuts::search); // expect: search 6705fd30126dde8a
        print("recode", Shortcuts::recode); // expect: recode 779b9117afc19e84
        print("fill", Shortcuts::fill); // expect: fill ec1b21fe81127951
        print("mismatch", Shortcuts::mismatch); // expect: mismatch c56a8668d05f28c7
        print("allocate", Shortcuts::allocate); // expect: allocate d2effa47e6f8bcb
        print("multiply", Shortcuts::multiply); // expect: multiply 8eed64ab4db3f2ac
        print("SHA-224", length -> digest("SHA-224", length)); // expect: SHA-224 6a0ac969d8e66a8
        print("SHA-256", length -> digest("SHA-256", length)); // expect: SHA-256 d5ff2b215ec2d4d4
        print("CRC32", length -> checksum(new CRC32(), length)); // expect: CRC32 db73b58b829a89ff
        print("CRC32C", length -> checksum(new CRC32C(), length)); // expect: CRC32C e5965c984b5ba6ae
    }
}
