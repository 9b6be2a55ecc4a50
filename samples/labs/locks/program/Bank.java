// This is the file that you repair. Many threads call these two methods at once.
public class Bank {
    public static void deposit(Account account, int amount) {
        int balance;
        synchronized (account) {
            balance = account.read();
        }
        synchronized (account) {
            account.write(balance + amount);
        }
    }

    public static void transfer(Account from, Account to, int amount) {
        synchronized (from) {
            from.write(from.read() - amount);
            synchronized (to) {
                to.write(to.read() + amount);
            }
        }
    }
}
