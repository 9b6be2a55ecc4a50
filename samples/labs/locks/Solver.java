import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import lab.Dice;
import lab.Events;
import lab.Run;
import lab.Solution;

public class Solver {
    static final String FIX = """
            // Many threads call these two methods at once.
            public class Bank {
                // Nobody may write between the read and the write, so both are in one critical section.
                public static void deposit(Account account, int amount) {
                    synchronized (account) {
                        account.write(account.read() + amount);
                    }
                }

                // Everybody takes the lower number first, so nobody waits for a lower lock than one they hold.
                public static void transfer(Account from, Account to, int amount) {
                    synchronized (from.number < to.number ? from : to) {
                        synchronized (from.number < to.number ? to : from) {
                            from.write(from.read() - amount);
                            to.write(to.read() + amount);
                        }
                    }
                }
            }
            """;

    static Solution solution;

    static void answerDeposits(Run run) {
        List<Long> balances = new ArrayList<>();
        for (String line : run.output().split("\n")) {
            balances.add(Long.parseLong(line));
        }
        long whole = Collections.max(balances);
        List<Integer> losing = new ArrayList<>();
        for (int i = 0; i < balances.size(); i++) {
            if (balances.get(i) != whole) {
                losing.add(i + 1);
            }
        }
        solution.set("losing", losing, "A deposit is lost whenever one customer writes between another's read and write.");
        int asked = Generator.firstTangled(Generator.schedules(new Dice(solution.seed())));
        solution.number("balance", balances.get(asked - 1), "The last to write adds their amount to what they had read.");
    }

    static void answerDeadlock(Run run) {
        Events stuck = run.events("StuckThread");
        solution.set("cycle", stuck.where("is_in_cycle", true).texts("thread"),
                "Each holds its own account, and waits for that of the next.");
        solution.set("finish", run.events("ThreadEnd").texts("name"),
                "Follow the payments from teller to teller. Whoever is led into the cycle waits for ever, holding their own account.");
    }

    static void checkFix(Run run) {
        boolean isRight = run.status() == 0 && run.output().contains("Every balance is right.")
                && !run.output().contains("A balance is wrong.");
        solution.check("fix", isRight, isRight ? "Every teller finished, and every balance is right."
                : run.events("StuckThread").count() > 0 ? "The tellers still deadlock."
                : run.status() != 0 ? "Your program did not compile, or did not run to its end." : "A balance is wrong.");
        boolean isParallel = isRight && !run.output().contains("one at a time");
        solution.check("parallel", isParallel, isParallel ? "Tellers worked side by side."
                : isRight ? "Only one teller worked at a time." : "This counts once the fix is right.");
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        answerDeposits(solution.run("deposits"));
        answerDeadlock(solution.run("base"));
        checkFix(solution.run("fixed"));
        solution.fix("Bank.java", FIX);
        solution.print();
    }
}
