// Peterson's mutual exclusion, which needs volatile accesses to be sequentially consistent.
public class PetersonLock {
    static volatile boolean want0, want1;
    static volatile int turn;
    static long counter, weighted;

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> {
            for (int i = 0; i < 50000; i++) {
                want1 = true; turn = 0;
                for (int spins = 0; want0 && turn == 0; spins++) if (spins > 200) java.util.concurrent.locks.LockSupport.parkNanos(1000);
                counter++; weighted += i;
                want1 = false;
            }
        });
        other.start();
        for (int i = 0; i < 50000; i++) {
            want0 = true; turn = 1;
            for (int spins = 0; want1 && turn == 1; spins++) if (spins > 200) java.util.concurrent.locks.LockSupport.parkNanos(1000);
            counter++; weighted -= 3 * i;
            want0 = false;
        }
        other.join();
        System.out.println(counter + " " + weighted); // expect: 100000 -2499950000
    }
}
