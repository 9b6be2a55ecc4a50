// Objects that are held in ways that the samples in samples/leaks do not show. The argument picks one.
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

public class Holders {
    static final Map<String, Topic> topics = new HashMap<>(Map.of("news", new Topic()));
    static Object reference;

    static class Topic {
        final List<byte[]> backlog = new LinkedList<>();
    }

    static List<byte[]> fill(List<byte[]> list, int count) {
        for (int i = 0; i < count; i++) list.add(new byte[100]);
        return list;
    }

    static void overflow() {
        List<byte[]> pending = new ArrayList<>();
        while (true) pending.add(new byte[100]);
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "nested" -> fill(topics.get("news").backlog, 20_000);
            case "soft" -> reference = new SoftReference<>(fill(new ArrayList<>(), 20_000));
            case "weak" -> reference = new WeakReference<>(fill(new ArrayList<>(), 20_000));
            default -> overflow();
        }
    }
}
