import java.io.IOException;
import lab.Event;
import lab.Run;
import lab.Solution;

public class Solver {
    static Event lastArrival(Run run) {
        Event end = run.events("SafepointEnd").first();
        String thread = end.text("last_to_arrive").split("\"")[1];
        return run.events("SafepointThread").where("thread", thread).first();
    }

    /** The program prints "LOOP takes N ticks" for t1, t2 and t3 in turn. */
    static String[] timing(Run run, String thread) {
        return run.output().split("\n")[Integer.parseInt(thread.substring(1)) - 1].split(" ");
    }

    public static void main(String[] args) throws IOException {
        Solution solution = new Solution(args);
        Run base = solution.run("base");
        Run polls = solution.run("polls");
        Event late = lastArrival(base);
        String thread = late.text("thread");
        String method = timing(base, thread)[0];
        long without = Long.parseLong(timing(base, thread)[2]);
        long with = Long.parseLong(timing(polls, thread)[2]);

        solution.name("late-thread", thread, "It stopped only at " + late.text("location") + ".");
        solution.name("late-method", method, "Its loop moves an int by 1 towards a fixed limit, so it has no poll.");
        solution.number("delay", late.number("delay"),
                "The thread had to finish its loop, and a whole call takes " + without + " ticks.");
        solution.number("polls-delay", lastArrival(polls).number("delay"),
                "Compiled code is switched out only at a back edge, and now each of those has a poll.");
        solution.number("poll-cost", with - without,
                "A call takes " + with + " ticks instead of " + without + ": one poll in each round.");
        solution.print();
    }
}
