// A thread that is suspended just as it asks for a collection must not keep the others from theirs.
// flags generational: -XX:+UseSerialGC -Xmn2m
// flags gc-stress: -XX:GCALotInterval=100000
// skip none: it allocates for as long as it runs
// jdk: 17 (later libraries cannot stop or suspend a thread)
public class SuspendedAllocator {
    static volatile Object sink;
    static volatile boolean isDone;

    @SuppressWarnings("removal")
    public static void main(String[] args) throws Exception {
        Thread allocator = new Thread(() -> {
            while (!isDone) {
                sink = new byte[400_000];
            }
        });
        allocator.start();
        while (sink == null) {
            Thread.yield();
        }
        for (int round = 0; round < 100; round++) {
            allocator.suspend();
            for (int i = 0; i < 10; i++) {
                sink = new byte[400_000];
            }
            allocator.resume();
            Thread.sleep(1);
        }
        isDone = true;
        allocator.join();
        System.out.println("done"); // expect: done
    }
}
