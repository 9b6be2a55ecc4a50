import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Logger;
import java.util.zip.Deflater;

/** Its threads make the library read its own files, load native code and look for services. */
public class Office {
    public static void main(String[] args) throws Exception {
        List<Callable<Object>> jobs = List.of(
            () -> String.format("%,.2f %s", 12345.678, new Date()),
            () -> ZonedDateTime.now(ZoneId.of("Asia/Tokyo")),
            () -> Logger.getLogger("office").getParent().getLevel(),
            () -> MessageDigest.getInstance("SHA-256").digest()[0],
            () -> new Deflater().deflate(new byte[16]),
            () -> Files.exists(Path.of("missing.txt")),
            () -> Office.class.getResourceAsStream("Office.class").read(),
            () -> java.sql.Date.valueOf("2025-01-02"));
        ExecutorService pool = Executors.newFixedThreadPool(3);
        for (Future<Object> job : pool.invokeAll(jobs)) {
            System.out.println(job.get());
        }
        pool.shutdown();
        System.out.println(System.nanoTime() + " " + new Object());
    }
}
