// Lists, maps, sets, queues, comparators and their failure modes.
import java.util.*;

public class CollectionsTour {
    public static void main(String[] args) {
        Random r = new Random(7);
        List<Integer> xs = new ArrayList<>();
        for (int i = 0; i < 20; i++) xs.add(r.nextInt(50));
        Collections.shuffle(xs, r);
        System.out.println(xs + " " + xs.hashCode() + " " + new HashSet<>(xs));
        // expect: [30, 8, 0, 14, 7, 49, 12, 18, 12, 0, 11, 36, 4, 44, 45, 11, 38, 34, 29, 35] 2070843966 [0, 34, 35, 36, 4, 38, 7, 8, 11, 12, 44, 45, 14, 49, 18, 29, 30]
        TreeMap<String, Integer> freq = new TreeMap<>();
        for (String w : "to be or not to be that is the question".split(" ")) freq.merge(w, 1, Integer::sum);
        System.out.println(freq + " " + freq.headMap("or") + " " + freq.ceilingKey("p") + " " + new HashMap<>(freq));
        // expect: {be=2, is=1, not=1, or=1, question=1, that=1, the=1, to=2} {be=2, is=1, not=1} question {the=1, that=1, not=1, be=2, or=1, question=1, is=1, to=2}
        PriorityQueue<Map.Entry<String, Integer>> pq = new PriorityQueue<>(
            Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey));
        pq.addAll(freq.entrySet());
        while (!pq.isEmpty()) System.out.print(pq.poll() + " ");
        Map<Integer, Integer> lru = new LinkedHashMap<>(4, .75f, true) {
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> e) { return size() > 4; }
        };
        Deque<Integer> dq = new ArrayDeque<>();
        for (int x : xs) { lru.put(x % 7, x); if (x % 2 == 0) dq.push(x); else dq.add(x); }
        System.out.println("\n" + lru + " " + dq);
        // expect: be=2 to=2 is=1 not=1 or=1 question=1 that=1 the=1
        // expect: {3=38, 6=34, 1=29, 0=35} [34, 38, 44, 4, 36, 0, 12, 18, 12, 14, 0, 8, 30, 7, 49, 11, 45, 11, 29, 35]
        try { for (int x : xs) xs.remove(Integer.valueOf(x)); } catch (ConcurrentModificationException e) { System.out.println(e); }
        // expect: java.util.ConcurrentModificationException
        try { List.of(1).add(2); } catch (UnsupportedOperationException e) { System.out.println(e); }
        // expect: java.lang.UnsupportedOperationException
        try { xs.get(99); } catch (IndexOutOfBoundsException e) { System.out.println(e); }
        // expect: java.lang.IndexOutOfBoundsException: Index 99 out of bounds for length 19
        xs.removeIf(x -> x % 3 == 0);
        xs.sort(null);
        BitSet bits = new BitSet();
        xs.forEach(bits::set);
        System.out.println(xs + " " + Collections.binarySearch(xs, 21) + " " + bits);
        // expect: [4, 7, 8, 11, 11, 14, 29, 34, 35, 38, 44, 49] -7 {4, 7, 8, 11, 14, 29, 34, 35, 38, 44, 49}
    }
}
