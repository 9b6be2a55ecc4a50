// Reading and writing files with java.io and java.nio in a temporary directory.
import java.io.*;
import java.nio.file.*;
import java.util.*;

public class FileJournal {
    public static void main(String[] args) throws IOException {
        Path dir = Files.createTempDirectory("journal");
        try {
            File log = dir.resolve("log.txt").toFile();
            try (PrintWriter w = new PrintWriter(log)) { for (int i = 1; i <= 500; i++) w.println("entry " + i * i); }
            try (Writer w = new FileWriter(log, true)) { w.write("end"); }
            try (Scanner s = new Scanner(log)) { System.out.println(s.nextLine() + " " + log.length() + " " + log.isFile()); }
            // expect: entry 1 6045 true
            Path copy = Files.copy(log.toPath(), Files.createDirectories(dir.resolve("a/b")).resolve("copy.txt"));
            try (var lines = Files.lines(copy)) { System.out.println(lines.filter(l -> l.endsWith("6")).count()); }
            // expect: 100
            try (RandomAccessFile r = new RandomAccessFile(dir.resolve("data.bin").toFile(), "rw")) {
                r.writeInt(-2); r.writeDouble(0.1); r.writeUTF("h\u00e9"); r.seek(100); r.writeLong(1L << 50); r.seek(0);
                System.out.println(r.readInt() + " " + r.readDouble() + " " + r.readUTF() + " " + r.length());
                // expect: -2 0.1 hé 108
                r.seek(104);
                try { r.readLong(); } catch (EOFException e) { System.out.println(e); } // expect: java.io.EOFException
            }
            Files.move(copy, dir.resolve("a/moved.txt"));
            try (var all = Files.walk(dir)) { System.out.println(all.map(p -> dir.relativize(p).toString()).sorted().toList()); }
            // expect: [, a, a/b, a/moved.txt, data.bin, log.txt]
            try { new FileReader(copy.toFile()); } catch (IOException e) { System.out.println(e.toString().replace(dir.toString(), "")); }
            // expect: java.io.FileNotFoundException: /a/b/copy.txt (No such file or directory)
            try { Files.readString(copy); } catch (IOException e) { System.out.println(e.getClass()); }
            // expect: class java.nio.file.NoSuchFileException
            try { Files.delete(dir.resolve("a")); } catch (IOException e) { System.out.println(e.getClass()); }
            // expect: class java.nio.file.DirectoryNotEmptyException
        } finally {
            try (var all = Files.walk(dir)) { all.sorted(Comparator.reverseOrder()).forEach(p -> p.toFile().delete()); }
        }
        System.out.println(Files.exists(dir)); // expect: false
    }
}
