// An account. Its balance has no protection of its own: that is the Bank's job.
public final class Account {
    public final int number;
    private int balance;

    Account(int number) {
        this.number = number;
    }

    public int read() {
        Town.beforeAccess();
        return balance;
    }

    public void write(int newBalance) {
        Town.beforeAccess();
        balance = newBalance;
    }
}
