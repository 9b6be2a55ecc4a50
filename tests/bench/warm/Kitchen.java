// Small methods and virtual calls on linked objects: the stations of a kitchen pass orders to each other.
// large: 200
public class Kitchen {
    static final class Order {
        Order next;
        int station, course;
        final int[] dishes = new int[4];

        Order appendTo(Order queue) {
            next = null;
            if (queue == null) return this;
            Order last = queue;
            while (last.next != null) last = last.next;
            last.next = this;
            return queue;
        }
    }

    interface Work {
        Station on(Order order, Station self);
    }

    static class Status {
        private boolean hasOrder, isWaiting, isPaused;

        boolean isIdle() { return isPaused || (!hasOrder && isWaiting); }

        boolean wakes() { return hasOrder && isWaiting && !isPaused; }

        void set(boolean hasOrder, boolean isWaiting) {
            this.hasOrder = hasOrder;
            this.isWaiting = isWaiting;
        }

        void noteOrder() { hasOrder = true; }

        void await() { isWaiting = true; }

        void pause(boolean isPaused) { this.isPaused = isPaused; }
    }

    static final class Station extends Status {
        Station next;
        int rank, served;
        Order queue, held;
        Work work;

        Station run() {
            Order order = null;
            if (wakes()) {
                order = queue;
                queue = order.next;
                set(queue != null, false);
            }
            return work.on(order, this);
        }

        Station receive(Order order, Station sender) {
            boolean wasEmpty = queue == null;
            queue = order.appendTo(queue);
            if (!wasEmpty) return sender;
            noteOrder();
            return rank > sender.rank ? this : sender;
        }

        Station rest() {
            await();
            return this;
        }
    }

    final Station[] stations = new Station[6];
    Station first;
    int passes, clock = 1, turns = 10_000;

    void open(int rank, int orders, Work work) {
        Station station = stations[rank] = new Station();
        station.rank = rank;
        station.work = work;
        station.next = first;
        for (int i = 0; i < orders; i++) station.queue = new Order().appendTo(station.queue);
        station.set(orders > 0, rank > 0);
        first = station;
    }

    Station pass(Order order, int to, Station from) {
        passes++;
        order.station = from.rank;
        return stations[to].receive(order, from);
    }

    Work cook(int oven) {
        return (order, self) -> {
            if (order == null) return self.rest();
            order.course = order.dishes[self.served++ & 3];
            return pass(order, order.station == oven ? 1 : oven, self);
        };
    }

    long serve() {
        open(0, 0, (order, self) -> {
            if (--turns == 0) {
                self.pause(true);
                return self.next;
            }
            clock = (clock & 1) == 0 ? clock >> 1 : clock >> 1 ^ 0xB400;
            Station oven = stations[4 + (clock & 1)];
            oven.pause(false);
            return oven;
        });
        open(1, 4, (order, self) -> {
            if (order == null) return self.rest();
            for (int i = 0; i < 4; i++) order.dishes[i] = 'a' + self.served++ % 26;
            return pass(order, 2 + (self.served >> 2 & 1), self);
        });
        open(2, 2, cook(4));
        open(3, 2, cook(5));
        for (int rank = 4; rank < 6; rank++) {
            open(rank, 0, (order, self) -> {
                if (order != null) {
                    self.held = order;
                    self.pause(true);
                    return self.next;
                }
                Order done = self.held;
                self.held = null;
                return done == null ? self.rest() : pass(done, done.station, self);
            });
        }
        for (Station station = first; station != null; ) station = station.isIdle() ? station.next : station.run();
        return passes * 31L + clock;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = Integer.parseInt(args[0]); round > 0; round--) {
            long start = System.nanoTime();
            for (int i = 0; i < 15; i++) checksum = checksum * 31 + new Kitchen().serve();
            System.err.println("round: " + (System.nanoTime() - start) + " ns");
        }
        System.out.println(checksum);
    }
}
