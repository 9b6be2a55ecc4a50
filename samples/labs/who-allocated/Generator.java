import java.util.List;
import lab.Dice;
import lab.Problem;

public class Generator {
    static final List<String> THREADS = List.of("ant", "bee", "cricket");

    /** The first of these ends early, and the second is asked about. */
    static List<String> castThreads(Dice dice) {
        return dice.shuffled(THREADS);
    }

    public static void main(String[] args) {
        long seed = Long.parseLong(args[0]);
        Dice dice = new Dice(seed);
        List<String> cast = castThreads(dice);
        int size = 8 * dice.between(25, 50);
        int arraysPerTlab = 2 * dice.between(4, 6); // It is even, so one site begins every TLAB.
        int tlabSize = (arraysPerTlab - 1) * size;
        int interval = size * dice.between(14, 20);
        String firstSite = dice.pick(List.of("left", "right"));
        List<Integer> rounds = dice.distinct(3, 25, 45);

        Problem problem = new Problem(seed,
                List.of("-Xint", "-Xmn1m", "-XX:TLABSize=" + tlabSize, "-XX:AllocationSampleInterval=" + interval,
                        "-Xlog:gc+sample=trace::none"),
                List.of(size, firstSite, cast.get(0), rounds.get(0), rounds.get(1), rounds.get(2)));
        problem.variant("at-refills", "only an object that begins a TLAB can be a sample", "-XX:+SampleAtTLABRefills");
        problem.fact("Each array takes " + size + " bytes. A round allocates two, and the site " + firstSite
                + " goes first.");
        problem.fact("ant runs " + rounds.get(0) + " rounds, bee " + rounds.get(1) + " and cricket " + rounds.get(2)
                + ". Then " + cast.get(0) + " ends, and the others wait.");
        problem.fact(
                "A TLAB holds exactly " + arraysPerTlab + " arrays. Samples are about " + interval + " bytes apart.");

        String measure = "break measure, continue";
        String asked = cast.get(1);
        problem.number("exact", 1, "How many bytes does " + asked + " allocate?").hint(measure + ", tlabs");
        problem.number("missed", 1,
                       "A tool adds up the live threads' counters at measure. How many bytes does it miss?")
                .hint(measure + ", tlabs; see who is not there");
        problem.number("eden-used", 2, "How many bytes of eden are used at measure?")
                .hint(measure + ", tlabs --all; count whole TLABs, main's too");
        problem.number("sampled", 2, "What do the weights of the samples of " + asked + " add up to?")
                .hint(measure + "; add up \"stands for\" in that thread's lines");
        problem.name("blamed", 2, "In the variant at-refills, which site gets more weight, left or right?")
                .hint("step --variant at-refills; " + measure);
        problem.number("tlabs", 1, "How many TLABs does " + asked + " claim?").hint(measure + ", tlabs");
        problem.number("unused", 2, "How many of eden's used bytes hold no array at measure?")
                .hint(measure + ", tlabs --all; count the end of each thread's last TLAB, main's too");
        problem.explanation(
                "why", "Which number would you use to bill a thread, to find a busy site, and to size the heap?");
        problem.print();
    }
}
