// Stresses dynamic programming on arrays: edit distance, knapsack, all-pairs paths, coin change and Life.
// small: 4
// large: 110
import java.util.Arrays;
import java.util.Random;

public class DynamicTables {
    static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                } else if (a.charAt(i - 1) == b.charAt(j - 1)) {
                    cost[i][j] = cost[i - 1][j - 1];
                } else {
                    cost[i][j] = 1 + Math.min(cost[i - 1][j - 1], Math.min(cost[i - 1][j], cost[i][j - 1]));
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    static int knapsack(int[] weights, int[] values, int capacity) {
        int[][] best = new int[weights.length + 1][capacity + 1];
        for (int item = 1; item <= weights.length; item++) {
            for (int room = 0; room <= capacity; room++) {
                best[item][room] = best[item - 1][room];
                if (weights[item - 1] <= room) {
                    int taken = best[item - 1][room - weights[item - 1]] + values[item - 1];
                    best[item][room] = Math.max(best[item][room], taken);
                }
            }
        }
        return best[weights.length][capacity];
    }

    static int longestShortestPath(int[][] distance) {
        int n = distance.length;
        for (int via = 0; via < n; via++) {
            for (int from = 0; from < n; from++) {
                for (int to = 0; to < n; to++) {
                    if (distance[from][via] + distance[via][to] < distance[from][to]) {
                        distance[from][to] = distance[from][via] + distance[via][to];
                    }
                }
            }
        }
        return Arrays.stream(distance).flatMapToInt(Arrays::stream).max().orElseThrow();
    }

    static long waysToPay(int[] coins, int amount) {
        long[] ways = new long[amount + 1];
        ways[0] = 1;
        for (int coin : coins) {
            for (int sum = coin; sum <= amount; sum++) {
                ways[sum] = (ways[sum] + ways[sum - coin]) % 1_000_000_007;
            }
        }
        return ways[amount];
    }

    static boolean[][] nextGeneration(boolean[][] alive) {
        boolean[][] next = new boolean[alive.length][alive.length];
        for (int row = 0; row < alive.length; row++) {
            for (int column = 0; column < alive.length; column++) {
                int around = 0;
                for (int r = row - 1; r <= row + 1; r++) {
                    for (int c = column - 1; c <= column + 1; c++) {
                        if (r >= 0 && r < alive.length && c >= 0 && c < alive.length && alive[r][c]) {
                            around++;
                        }
                    }
                }
                next[row][column] = around == 3 || alive[row][column] && around == 4;
            }
        }
        return next;
    }

    static String gene(Random random, int length) {
        char[] bases = new char[length];
        for (int i = 0; i < length; i++) {
            bases[i] = "ACGT".charAt(random.nextInt(4));
        }
        return new String(bases);
    }

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]);
        Random random = new Random(11);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            checksum = checksum * 31 + editDistance(gene(random, 400), gene(random, 380));
            int[] weights = random.ints(100, 1, 80).toArray();
            checksum += knapsack(weights, random.ints(100, 1, 500).toArray(), 2000) + waysToPay(weights, 2000);
            int[][] distance = new int[70][];
            Arrays.setAll(distance, town -> random.ints(70, 1, 1000).toArray());
            checksum += longestShortestPath(distance);
            boolean[][] alive = new boolean[48][48];
            for (int i = 0; i < 900; i++) {
                alive[random.nextInt(48)][random.nextInt(48)] = true;
            }
            for (int generation = 0; generation < 12; generation++) {
                alive = nextGeneration(alive);
            }
            checksum += Arrays.deepHashCode(alive);
        }
        System.out.println(checksum);
    }
}
