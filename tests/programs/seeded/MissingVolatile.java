// Compiled code reads a plain field once, before its loop, so a missing `volatile` shows under a seed.
// flags: -XX:Seed=1 -Xbatch
// skip java: it may or may not see the write
// skip deopt: the interpreter, to which it keeps returning, reads the field each time
// skip comp: the loop is compiled before it has run
public class MissingVolatile {
    static boolean plain;
    static volatile boolean shared;

    public static void main(String[] args) throws Exception {
        Thread careless = start(() -> { while (!plain) {} });
        Thread careful = start(() -> { while (!shared) {} });
        Thread.sleep(5);
        plain = true;
        shared = true;
        Thread.sleep(5);
        System.out.println(careless.isAlive() + " " + careful.isAlive()); // expect: true false
    }

    static Thread start(Runnable loop) {
        Thread thread = new Thread(loop);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
