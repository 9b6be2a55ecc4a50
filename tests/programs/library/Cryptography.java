// Digests, a MAC, a cipher and checksums, which lean on rotations, long arithmetic and byte-array views.
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.zip.Adler32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class Cryptography {
    static final byte[] MESSAGE = "abc".getBytes();
    static final byte[] KEY = "sixteen byte key".getBytes();

    static String hex(byte[] bytes) { return HexFormat.of().formatHex(bytes, 0, 16); }

    static byte[] aes(int mode, byte[] input) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(KEY, "AES"), new GCMParameterSpec(128, new byte[12]));
        return cipher.doFinal(input);
    }

    public static void main(String[] args) throws Exception {
        for (String algorithm : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
            System.out.println(algorithm + " " + hex(MessageDigest.getInstance(algorithm).digest(MESSAGE)));
            // expect: MD5 900150983cd24fb0d6963f7d28e17f72
            // expect: SHA-1 a9993e364706816aba3e25717850c26c
            // expect: SHA-256 ba7816bf8f01cfea414140de5dae2223
            // expect: SHA-512 ddaf35a193617abacc417349ae204131
            // expect: SHA3-256 3a985da74fe225b2045c172d6bd390bd
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
        System.out.println(hex(mac.doFinal(MESSAGE))); // expect: a334b11912d2b3f7a7d16a63f9fde70a
        byte[] sealed = aes(Cipher.ENCRYPT_MODE, MESSAGE);
        System.out.println(hex(sealed) + " " + new String(aes(Cipher.DECRYPT_MODE, sealed)));
        // expect: a79378b47c9ffefd24e5215f2a0dabc9 abc
        for (Checksum checksum : List.of(new Adler32(), new CRC32C())) {
            checksum.update(KEY);
            System.out.println(checksum.getValue());
            // expect: 913180222
            // expect: 4108296970
        }
        BigInteger prime = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
        System.out.println(BigInteger.valueOf(3).modPow(BigInteger.TEN.pow(30), prime));
        // expect: 154529045331661267443158746728834222196
        System.out.println(UUID.randomUUID().version() + " " + new SecureRandom().generateSeed(4).length);
        // expect: 4 4
    }
}
