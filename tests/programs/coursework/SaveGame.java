// Serialization of a cyclic graph, then MessageDigest, Base64, CRC32 and zip over the bytes.
import java.io.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.zip.*;

public class SaveGame {
    record Item(String name, int weight) implements Serializable {}
    static class Room implements Serializable {
        final String name;
        Room next;
        transient int visits = 9;
        List<Item> items = new ArrayList<>();
        Room(String name) { this.name = name; }
    }

    public static void main(String[] args) throws Exception {
        Room a = new Room("hall"), b = new Room("cellar");
        a.next = b; b.next = a;
        a.items.add(new Item("lamp", 3)); b.items.add(a.items.get(0));
        ByteArrayOutputStream raw = new ByteArrayOutputStream(), packed = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(raw)) { out.writeObject(a); }
        for (String alg : List.of("MD5", "SHA-256"))
            System.out.println(HexFormat.of().formatHex(MessageDigest.getInstance(alg).digest(raw.toByteArray())));
        // expect: 42822318f07203a9d9e3ec5c46de3eab
        // expect: 4ae4464a676e97ac4a4dd91c0b45e3b20f376daca558b22ccbf66648f33ec011
        try (var zip = new ZipOutputStream(packed)) { zip.putNextEntry(new ZipEntry("save/1")); raw.writeTo(zip); }
        var zip = new ZipInputStream(new ByteArrayInputStream(packed.toByteArray()));
        ZipEntry e = zip.getNextEntry();
        byte[] back = zip.readAllBytes();
        System.out.println(e.getName() + " " + e.getSize() + " " + e.getCrc() + " " + Base64.getEncoder().encodeToString(Arrays.copyOf(back, 20)));
        // expect: save/1 279 289865100 rO0ABXNyAA1TYXZlR2FtZSRSb28=
        Room c = (Room) new ObjectInputStream(new ByteArrayInputStream(back)).readObject();
        System.out.println(c.name + " " + c.visits + " " + (c.next.next == c) + " " + c.items + " " + (c.items.get(0) == c.next.items.get(0)));
        // expect: hall 0 true [Item[name=lamp, weight=3]] true
        System.out.println(ObjectStreamClass.lookup(Room.class).getSerialVersionUID()); // expect: -3690114248080589873
        try { new ObjectOutputStream(raw).writeObject(new Object()); } catch (NotSerializableException x) { System.out.println(x); }
        // expect: java.io.NotSerializableException: java.lang.Object
    }
}
