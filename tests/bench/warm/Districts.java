// Graph code on sets and tables of its own, with callbacks: the districts of a town's one-way streets.
// large: 200
import java.util.Arrays;
import java.util.function.*;

public class Districts {
    static class Row<T> {
        private Object[] items;
        private int first, end;

        Row(int capacity) { items = new Object[capacity]; }

        int size() { return end - first; }

        void append(T item) {
            if (end == items.length) items = Arrays.copyOf(items, end * 2);
            items[end++] = item;
        }

        @SuppressWarnings("unchecked")
        T at(int index) { return index >= items.length ? null : (T) items[index]; }

        T takeFirst() { return size() == 0 ? null : at(first++); }

        void forEach(Consumer<T> action) {
            for (int i = first; i < end; i++) action.accept(at(i));
        }

        boolean any(Predicate<T> test) {
            for (int i = first; i < end; i++) {
                if (test.test(at(i))) return true;
            }
            return false;
        }
    }

    static class Few<T> {
        final Row<T> members = new Row<>(4);

        boolean has(T wanted) { return members.any(member -> member.equals(wanted)); }

        void add(T member) {
            if (!has(member)) members.append(member);
        }
    }

    static final class SameFew<T> extends Few<T> {
        @Override
        boolean has(T wanted) { return members.any(member -> member == wanted); }
    }

    interface Keyed {
        int key();
    }

    static final class Table<K extends Keyed, V> {
        static final class Entry<K, V> {
            K key;
            V value;
            Entry<K, V> next;
        }

        @SuppressWarnings("unchecked")
        private final Entry<K, V>[] buckets = new Entry[1024];

        V at(K key) {
            for (Entry<K, V> entry = buckets[key.key() & 1023]; entry != null; entry = entry.next) {
                if (entry.key == key) return entry.value;
            }
            return null;
        }

        void put(K key, V value) {
            Entry<K, V> entry = new Entry<>();
            entry.key = key;
            entry.value = value;
            entry.next = buckets[key.key() & 1023];
            buckets[key.key() & 1023] = entry;
        }
    }

    static final class Crossing implements Keyed {
        final int number;
        final Row<Crossing> in = new Row<>(2), out = new Row<>(2);

        Crossing(int number) { this.number = number; }

        public int key() { return number * 40503 >>> 4; }
    }

    static final class District {
        District parent = this;
        final Few<Crossing> gates = new SameFew<>();
        final Few<Integer> neighbours = new Few<>();
        int order;

        District root() {
            Row<District> path = new Row<>(2);
            District district = this;
            for (; district.parent != district; district = district.parent) path.append(district);
            District root = district;
            path.forEach(step -> step.parent = root);
            return root;
        }
    }

    static long survey(Row<Crossing> town) {
        Table<Crossing, District> districts = new Table<>();
        Row<Crossing> queue = new Row<>(16);
        int[] count = {0};
        queue.append(town.at(0));
        districts.put(town.at(0), new District());
        for (Crossing crossing; (crossing = queue.takeFirst()) != null; ) {
            crossing.out.forEach(next -> {
                if (districts.at(next) != null) return;
                District district = new District();
                district.order = ++count[0];
                districts.put(next, district);
                queue.append(next);
            });
        }
        town.forEach(crossing -> {
            District here = districts.at(crossing);
            crossing.in.forEach(from -> {
                District there = districts.at(from);
                if (there.order > here.order && from.number % 5 != 0) there.root().parent = here.root();
            });
        });
        long[] result = {0};
        town.forEach(crossing -> crossing.out.forEach(next -> {
            District here = districts.at(crossing).root(), there = districts.at(next).root();
            if (here == there) return;
            here.gates.add(crossing);
            here.neighbours.add(there.order);
            result[0] += here.gates.members.size() * here.neighbours.members.size();
        }));
        return result[0];
    }

    static void street(Crossing from, Crossing to) {
        from.out.append(to);
        to.in.append(from);
    }

    public static void main(String[] args) {
        java.util.Random random = new java.util.Random(3);
        Row<Crossing> town = new Row<>(16);
        for (int i = 0; i < 2000; i++) town.append(new Crossing(i));
        for (int i = 1; i < 2000; i++) {
            street(town.at(i - 1), town.at(i));
            if (random.nextBoolean()) street(town.at(i), town.at(Math.max(0, i - 1 - random.nextInt(4))));
            if (random.nextInt(3) == 0) street(town.at(Math.max(0, i - 1 - random.nextInt(9))), town.at(i));
        }
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 40; i++) checksum = checksum * 31 + survey(town);
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
