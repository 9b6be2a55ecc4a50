// Compiled code that recurses without any loop still lets a sleeper wake.
// flags: -XX:Seed=1
// skip java: it would take real time
// compiled: RecursionGivesWay::fibonacci
public class RecursionGivesWay {
    static long fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> fibonacci(90));
        worker.setDaemon(true);
        worker.start();
        Thread.sleep(5);
        System.out.println(worker.isAlive()); // expect: true
    }
}
