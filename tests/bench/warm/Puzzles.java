// Recursion over fields and small arrays: seating plans, guards on a board, and plates moved between piles.
// large: 200
public class Puzzles {
    static final class Seating {
        int[] seats = new int[6];
        int plans;

        void arrange(int guests) {
            plans++;
            if (guests == 0) return;
            arrange(guests - 1);
            for (int i = guests - 1; i >= 0; i--) {
                exchange(guests - 1, i);
                arrange(guests - 1);
                exchange(guests - 1, i);
            }
        }

        void exchange(int a, int b) {
            int guest = seats[a];
            seats[a] = seats[b];
            seats[b] = guest;
        }
    }

    static final class Board {
        boolean[] rows = new boolean[8], rising = new boolean[16], falling = new boolean[16];
        int solutions;

        boolean isFree(int row, int column) { return !rows[row] && !rising[row + column] && !falling[column - row + 7]; }

        void mark(int row, int column, boolean taken) {
            rows[row] = taken;
            rising[row + column] = taken;
            falling[column - row + 7] = taken;
        }

        void place(int column) {
            for (int row = 0; row < 8; row++) {
                if (!isFree(row, column)) continue;
                mark(row, column, true);
                if (column == 7) solutions++;
                else place(column + 1);
                mark(row, column, false);
            }
        }
    }

    static final class Plate {
        final int width;
        Plate below;

        Plate(int width) { this.width = width; }
    }

    static final class Piles {
        Plate[] tops = new Plate[3];
        int moves;

        void put(Plate plate, int pile) {
            if (tops[pile] != null && tops[pile].width <= plate.width) throw new IllegalStateException("too wide");
            plate.below = tops[pile];
            tops[pile] = plate;
        }

        Plate take(int pile) {
            Plate plate = tops[pile];
            tops[pile] = plate.below;
            plate.below = null;
            return plate;
        }

        void move(int count, int from, int to) {
            if (count > 1) move(count - 1, from, 3 - from - to);
            put(take(from), to);
            moves++;
            if (count > 1) move(count - 1, 3 - from - to, to);
        }
    }

    static long solve() {
        Seating seating = new Seating();
        for (int i = 0; i < 3; i++) seating.arrange(6);
        Board board = new Board();
        board.place(0);
        Piles piles = new Piles();
        for (int width = 14; width > 0; width--) piles.put(new Plate(width), 0);
        piles.move(14, 0, 1);
        return seating.plans + board.solutions + piles.moves;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 40; i++) checksum = checksum * 31 + solve();
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
