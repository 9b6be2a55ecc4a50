package lab;

import cortado.VM;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** What one run of a lab's program left behind. */
public final class Run {
    private final String output;
    private final String errors;
    private final int status;
    private final List<String> linesSinceMark;

    Run(File folder, String name) throws IOException {
        output = read(new File(folder, name + ".out"));
        errors = read(new File(folder, name + ".err"));
        status = Integer.parseInt(read(new File(folder, name + ".status")).strip());
        linesSinceMark = linesSinceMark(read(new File(folder, name + ".events")));
    }

    static String read(File file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static String startOfLine(String type) {
        return "{\"type\":\"" + type + "\"";
    }

    /** A run that was killed may have left half a line at the end. */
    private static List<String> linesSinceMark(String events) {
        int end = events.lastIndexOf('\n') + 1;
        int mark = Math.max(events.lastIndexOf(startOfLine("StartMark"), end - 1), 0);
        return List.of(events.substring(mark, end).split("\n"));
    }

    /** The events of this type since VM.markStart(), or without that call since main began. */
    public Events events(String type) {
        String fields = VM.eventFields(type);
        if (fields == null) {
            throw new IllegalArgumentException("there is no event " + type + "; cortado-lab events lists them");
        }
        String start = startOfLine(type);
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < linesSinceMark.size(); i++) {
            if (linesSinceMark.get(i).startsWith(start)) {
                events.add(new Event(linesSinceMark.get(i), i));
            }
        }
        return new Events(type, List.of(fields.split(" ")), events);
    }

    public String output() {
        return output;
    }

    public String errors() {
        return errors;
    }

    public int status() {
        return status;
    }
}
