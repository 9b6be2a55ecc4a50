package lab;

import java.util.Map;

/** One line of an events file. vm/base/tables declares each type's fields. */
public final class Event {
    private final String line;
    private final int order;
    private final Map<String, Object> json;

    Event(String line, int order) {
        this.line = line;
        this.order = order;
        json = Json.read(line);
    }

    public long tick() {
        return (Long) json.get("tick");
    }

    /** Several events can share a tick, so this goes by their order in the file. */
    public boolean isBefore(Event other) {
        return order < other.order;
    }

    public long number(String field) {
        return (Long) value(field);
    }

    public String text(String field) {
        return (String) value(field);
    }

    public boolean is(String field) {
        return (Boolean) value(field);
    }

    Object value(String field) {
        Object value = ((Map<?, ?>) json.get("fields")).get(field);
        if (value == null) {
            throw new IllegalArgumentException("there is no field " + field + " in " + line);
        }
        return value;
    }
}
