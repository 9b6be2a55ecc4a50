// Stresses boxed collections: Dijkstra with a PriorityQueue, breadth-first search, TreeMap and sets of records.
// small: 1
// large: 24
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

public class RoutePlanner {
    static final int SIDE = 120;

    record Cell(int row, int column) {
        List<Cell> neighbours() {
            return List.of(new Cell(row + 1, column), new Cell(row - 1, column), new Cell(row, column + 1),
                    new Cell(row, column - 1));
        }

        boolean isInside() {
            return row >= 0 && row < SIDE && column >= 0 && column < SIDE;
        }
    }

    record Road(int to, int length) {}

    record Visit(int town, long distance) {}

    static Map<Integer, Long> shortestPaths(List<List<Road>> roads, int start) {
        Map<Integer, Long> distances = new HashMap<>();
        Queue<Visit> pending = new PriorityQueue<>(Comparator.comparingLong(Visit::distance));
        pending.add(new Visit(start, 0));
        while (!pending.isEmpty()) {
            Visit visit = pending.poll();
            if (distances.putIfAbsent(visit.town(), visit.distance()) != null) {
                continue;
            }
            for (Road road : roads.get(visit.town())) {
                if (!distances.containsKey(road.to())) {
                    pending.add(new Visit(road.to(), visit.distance() + road.length()));
                }
            }
        }
        return distances;
    }

    static int flood(Cell start, int wallSpacing) {
        Set<Cell> seen = new HashSet<>(Set.of(start));
        Queue<Cell> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (Cell next : pending.poll().neighbours()) {
                if (next.isInside() && (next.row() * 7 + next.column() * 3) % wallSpacing != 0 && seen.add(next)) {
                    pending.add(next);
                }
            }
        }
        return seen.size();
    }

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]);
        Random random = new Random(7);
        List<List<Road>> roads = new ArrayList<>();
        for (int town = 0; town < SIDE * SIDE; town++) {
            roads.add(new ArrayList<>());
            for (int i = 0; i < 4; i++) {
                roads.get(town).add(new Road(random.nextInt(SIDE * SIDE), 1 + random.nextInt(1000)));
            }
        }
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            TreeMap<Long, Integer> townsByDistance = new TreeMap<>();
            for (long distance : shortestPaths(roads, round).values()) {
                townsByDistance.merge(distance, 1, Integer::sum);
            }
            for (long limit = 0; limit < 4000; limit++) {
                checksum = checksum * 31 + townsByDistance.floorEntry(limit).getValue();
            }
            checksum += flood(new Cell(1, 1), 11 + round % 5);
        }
        System.out.println(checksum);
    }
}
