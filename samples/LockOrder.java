// Two transfers take the same two locks in opposite orders. If each gets its first lock before the
// other has its second, both wait for ever, and a seeded run reports the cycle.
// Compare seeds: cortado -XX:Seed=1 samples/LockOrder.java
public class LockOrder {
    static class Account {
        int balance = 100;
    }

    public static void main(String[] args) throws InterruptedException {
        Account ada = new Account();
        Account bob = new Account();
        Thread first = new Thread(() -> pay(ada, bob), "ada-pays-bob");
        Thread second = new Thread(() -> pay(bob, ada), "bob-pays-ada");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println("Total: " + (ada.balance + bob.balance));
    }

    static void pay(Account from, Account to) {
        for (int coin = 0; coin < 10; coin++) {
            synchronized (from) {
                synchronized (to) {
                    from.balance--;
                    to.balance++;
                }
            }
        }
    }
}
