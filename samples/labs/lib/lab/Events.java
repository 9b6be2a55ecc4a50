package lab;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** Events of one type, in the order in which they happened. */
public final class Events implements Iterable<Event> {
    private final String description;
    private final List<String> fields;
    private final List<Event> events;

    Events(String description, List<String> fields, List<Event> events) {
        this.description = description;
        this.fields = fields;
        this.events = events;
    }

    /** With no event to look at, a misspelt field would otherwise give 0, and so a wrong key. */
    private void requireField(String field) {
        if (!fields.contains(field)) {
            throw new IllegalArgumentException(
                    "there is no field " + field + " in " + description + ", which has " + fields);
        }
    }

    /** Those whose field has this value. */
    public Events where(String field, Object value) {
        requireField(field);
        String wanted = value.toString();
        return select(" with " + field + "=" + wanted, e -> e.value(field).toString().equals(wanted));
    }

    public Events before(Event limit) {
        return select(" that early", event -> event.isBefore(limit));
    }

    public Events after(Event limit) {
        return select(" that late", limit::isBefore);
    }

    private Events select(String condition, Predicate<Event> isWanted) {
        List<Event> selected = new ArrayList<>(events);
        selected.removeIf(isWanted.negate());
        return new Events(description + condition, fields, selected);
    }

    public int count() {
        return events.size();
    }

    public long sum(String field) {
        requireField(field);
        long sum = 0;
        for (Event event : events) {
            sum += event.number(field);
        }
        return sum;
    }

    /** The text of this field in each event. */
    public List<String> texts(String field) {
        requireField(field);
        List<String> texts = new ArrayList<>();
        for (Event event : events) {
            texts.add(event.text(field));
        }
        return texts;
    }

    public Event first() {
        return get(0);
    }

    public Event last() {
        return get(events.size() - 1);
    }

    public Event get(int index) {
        if (index < 0 || index >= events.size()) {
            throw new IllegalStateException("the run has too few events " + description);
        }
        return events.get(index);
    }

    @Override
    public Iterator<Event> iterator() {
        return events.iterator();
    }
}
