// Reads a recording the way that fast converters do: by HotSpot's order of fields, with keys of 32
// bits in events and a frame's type in one byte. It uses the metadata only to tell types apart, and
// to skip the pools that it has no use for. Prints each sample and lock with its newest frame.
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;

public class ReadByPosition {
    static ByteBuffer in;
    static final Map<Long, String> typeNames = new HashMap<>();
    static final Map<Long, List<Long>> fieldTypes = new HashMap<>();
    static final Map<String, Map<Long, Object>> pools = new HashMap<>();
    static final TreeSet<String> lines = new TreeSet<>();

    static long number() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte group = in.get();
            value |= (group & 0x7fL) << shift;
            if (group >= 0) return value;
        }
        return value | (in.get() & 0xffL) << 56;
    }

    static long[] numbers(int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) values[i] = number();
        return values;
    }

    static String text() {
        if (in.get() == 0) return null;
        byte[] bytes = new byte[(int) number()];
        in.get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static void readElement(List<String> texts, List<Long> parentsFields) {
        String name = texts.get((int) number());
        Map<String, String> attributes = new HashMap<>();
        for (long left = number(); left > 0; left--) attributes.put(texts.get((int) number()), texts.get((int) number()));
        List<Long> fields = new ArrayList<>();
        if (name.equals("field")) parentsFields.add(Long.valueOf(attributes.get("class")));
        if (name.equals("class")) {
            typeNames.put(Long.valueOf(attributes.get("id")), attributes.get("name").replaceAll(".*\\.", ""));
            fieldTypes.put(Long.valueOf(attributes.get("id")), fields);
        }
        for (long left = number(); left > 0; left--) readElement(texts, fields);
    }

    static Object readConstant(long type) {
        switch (typeNames.get(type)) {
            case "Thread":
                String name = text();
                number();
                text();
                numbers(2);
                return name;
            case "Class", "Method":
                return numbers(5);
            case "StackTrace":
                long[] methods = new long[(int) numbers(2)[1]];
                for (int i = 0; i < methods.length; i++) {
                    methods[i] = numbers(3)[0];
                    if (in.get() >>> 2 != 0) throw new AssertionError("an unknown type of frame");
                }
                return methods;
            default:
                Object last = null;
                for (long field : fieldTypes.get(type)) last = typeNames.get(field).equals("String") ? text() : number();
                return last;
        }
    }

    static Object constant(String type, long key) {
        return Objects.requireNonNull(pools.get(type).get(key), type + " " + key);
    }

    static Object className(long key) {
        return constant("Symbol", ((long[]) constant("Class", key))[1]);
    }

    static String place(long thread, long stack) {
        long[] method = (long[]) constant("Method", ((long[]) constant("StackTrace", (int) stack))[0]);
        return constant("Thread", (int) thread) + " in " + className(method[0]) + "." + constant("Symbol", method[1]);
    }

    static void readEvent(String type, int end) {
        long[] values;
        switch (type) {
            case "ExecutionSample" -> {
                values = numbers(4);
                lines.add(constant("ThreadState", (int) values[3]) + " " + place(values[1], values[2]));
            }
            case "ObjectAllocationSample" -> {
                values = numbers(5);
                lines.add("new " + className((int) values[3]) + " " + place(values[1], values[2]));
            }
            case "JavaMonitorEnter", "ThreadPark" -> {
                values = numbers(type.equals("ThreadPark") ? 8 : 7);
                lines.add(type + " " + place(values[2], values[3]));
            }
            case "GCHeapSummary" -> lines.add("when " + numbers(9)[2]);
            default -> in.position(end);
        }
        if (in.position() != end) throw new AssertionError(type + " has other fields than on HotSpot");
    }

    static void readChunk() {
        int poolsAt = (int) in.getLong(16);
        in.position((int) in.getLong(24));
        List<String> texts = new ArrayList<>();
        for (long left = numbers(6)[5]; left > 0; left--) texts.add(text());
        readElement(texts, null);

        in.position(poolsAt);
        for (long left = numbers(7)[6]; left > 0; left--) {
            long type = number();
            Map<Long, Object> pool = pools.computeIfAbsent(typeNames.get(type), name -> new HashMap<>());
            for (long count = number(); count > 0; count--) pool.put(number(), readConstant(type));
        }
        for (in.position(68); in.position() < poolsAt; ) {
            int end = in.position() + (int) number();
            readEvent(typeNames.get(number()), end);
        }
    }

    public static void main(String[] args) throws Exception {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(Path.of(args[0])));
        for (int start = 0; start < file.limit(); start += in.limit()) {
            in = file.slice(start, (int) file.getLong(start + 8));
            readChunk();
        }
        lines.forEach(System.out::println);
    }
}
