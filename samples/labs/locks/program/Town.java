// Sends threads to the Bank. The first argument says which of three days it is.
import cortado.VM;
import java.util.concurrent.atomic.AtomicInteger;

public class Town {
    static final int ACCOUNTS = 7;
    static final int ROUNDS = 300;
    static final Account[] accounts = new Account[ACCOUNTS + 1];
    static final AtomicInteger accessing = new AtomicInteger();
    static volatile boolean haveOverlapped;

    /** Gives the other threads a chance before every read and write of a balance. */
    static void beforeAccess() {
        if (accessing.incrementAndGet() > 1) {
            haveOverlapped = true;
        }
        Thread.yield();
        accessing.decrementAndGet();
    }

    /** Teller tN pays again and again from account N to one other account. */
    static class Teller extends Thread {
        final Account from;
        final Account to;
        final int tip;

        Teller(int from, int to, int tip) {
            super("t".concat(Integer.toString(from)));
            this.from = accounts[from];
            this.to = accounts[to];
            this.tip = tip;
        }

        @Override
        public void run() {
            for (int round = 0; round < ROUNDS; round++) {
                Bank.transfer(from, to, 10);
                if (tip > 0) {
                    Bank.deposit(to, tip);
                }
            }
        }
    }

    /** Argument N is the account that teller tN pays to. Says whether every balance is right afterwards. */
    static boolean pay(String[] args, int tip) throws InterruptedException {
        int[] expected = new int[ACCOUNTS + 1];
        Teller[] tellers = new Teller[args.length - 1];
        for (int from = 1; from < args.length; from++) {
            int to = Integer.parseInt(args[from]);
            tellers[from - 1] = new Teller(from, to, tip);
            expected[from] -= ROUNDS * 10;
            expected[to] += ROUNDS * (10 + tip);
        }
        VM.markStart();
        for (Teller teller : tellers) {
            teller.start();
        }
        for (Teller teller : tellers) {
            teller.join();
        }
        for (int number = 1; number <= ACCOUNTS; number++) {
            if (accounts[number].read() != expected[number]) {
                return false;
            }
        }
        return true;
    }

    /** Plays a schedule such as ABABCC, in which A, B and C each read a balance and later write it. */
    static int replay(String schedule, int[] amounts) {
        Account account = new Account(0);
        Integer[] hasRead = new Integer[3];
        for (char customer : schedule.toCharArray()) {
            int i = customer - 'A';
            if (hasRead[i] == null) {
                hasRead[i] = account.read();
            } else {
                account.write(hasRead[i] + amounts[i]);
            }
        }
        return account.read();
    }

    public static void main(String[] args) throws InterruptedException {
        for (int number = 1; number <= ACCOUNTS; number++) {
            accounts[number] = new Account(number);
        }
        switch (args[0]) {
            case "transfers" -> pay(args, 0);
            case "everything" -> {
                System.out.println(pay(args, 1) ? "Every balance is right." : "A balance is wrong.");
                System.out.println(haveOverlapped ? "Tellers worked side by side." : "Tellers worked one at a time.");
            }
            default -> {
                int[] amounts = {Integer.parseInt(args[1]), Integer.parseInt(args[2]), Integer.parseInt(args[3])};
                for (int i = 4; i < args.length; i++) {
                    System.out.println(replay(args[i], amounts));
                }
            }
        }
    }
}
