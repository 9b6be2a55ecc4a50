// Graph code on small collections and lambdas: a build's tasks are ordered, searched and scheduled.
// large: 200
import java.util.*;
import java.util.function.*;

public class BuildGraph {
    static final class Task {
        final int id;
        final List<Edge> next = new ArrayList<>();

        Task(int id) { this.id = id; }

        void forEachNext(ObjIntConsumer<Task> action) {
            for (Edge edge : next) action.accept(edge.to(), edge.minutes());
        }

        @Override
        public int hashCode() { return id; }

        @Override
        public boolean equals(Object other) { return other instanceof Task task && task.id == id; }
    }

    record Edge(Task to, int minutes) {}

    record Visit(Task task, int minutes) {}

    static List<Task> inOrder(List<Task> tasks) {
        Map<Task, Integer> waiting = new HashMap<>();
        tasks.forEach(task -> task.forEachNext((next, minutes) -> waiting.merge(next, 1, Integer::sum)));
        Deque<Task> ready = new ArrayDeque<>();
        tasks.stream().filter(task -> !waiting.containsKey(task)).forEach(ready::add);
        List<Task> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            Task task = ready.poll();
            order.add(task);
            task.forEachNext((next, minutes) -> {
                if (waiting.merge(next, -1, Integer::sum) == 0) ready.add(next);
            });
        }
        return order;
    }

    static int earliestTotal(Task first) {
        Map<Task, Integer> earliest = new HashMap<>();
        PriorityQueue<Visit> queue = new PriorityQueue<>(Comparator.comparingInt(Visit::minutes));
        queue.add(new Visit(first, 0));
        while (!queue.isEmpty()) {
            Visit visit = queue.poll();
            if (earliest.putIfAbsent(visit.task(), visit.minutes()) != null) continue;
            visit.task().forEachNext((next, minutes) -> {
                if (!earliest.containsKey(next)) queue.add(new Visit(next, visit.minutes() + minutes));
            });
        }
        return earliest.values().stream().mapToInt(Integer::intValue).sum();
    }

    static int twoStepsAway(Task task) {
        Set<Task> found = new HashSet<>();
        task.forEachNext((next, unused) -> next.forEachNext((last, minutes) -> found.add(last)));
        found.removeIf(other -> other.id % 3 == 0);
        return found.size() + task.next.stream().map(Edge::minutes).max(Comparator.naturalOrder()).orElse(0);
    }

    static long analyze(List<Task> tasks, int first) {
        long result = earliestTotal(tasks.get(first));
        for (Task task : inOrder(tasks)) result = result * 3 + twoStepsAway(task);
        return result;
    }

    public static void main(String[] args) {
        Random random = new Random(17);
        List<Task> tasks = new ArrayList<>();
        for (int id = 0; id < 400; id++) tasks.add(new Task(id));
        for (Task task : tasks.subList(0, 380)) {
            for (int n = 1 + random.nextInt(4); n > 0; n--) {
                task.next.add(new Edge(tasks.get(task.id + 1 + random.nextInt(20)), 1 + random.nextInt(60)));
            }
        }
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 80; i++) checksum = checksum * 31 + analyze(tasks, i % 20);
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
