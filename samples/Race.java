// Two threads add to one counter without a lock. `count++` is a read, an addition and a write, so
// a thread that is switched out between them later overwrites what the other did meanwhile.
// Compare seeds: cortado -XX:Seed=1 samples/Race.java
public class Race implements Runnable {
    static final int ROUNDS = 2000;
    int count;

    public static void main(String[] args) throws InterruptedException {
        Race race = new Race();
        Thread first = new Thread(race, "worker-1");
        Thread second = new Thread(race, "worker-2");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println(race.count == 2 * ROUNDS ? "Every update was kept." : "Updates were lost.");
    }

    void count() {
        for (int i = 0; i < ROUNDS; i++) {
            int[] garbage = new int[4]; // with -Xmn64k, this brings on collections
            count++;
        }
    }

    @Override
    public void run() {
        count();
    }
}
