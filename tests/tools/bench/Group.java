package bench;

/**
 * One topic of ./dev bench. Each class in bench/groups is a group, named after the class: GcPauses would be
 * {@code ./dev bench gc-pauses}.
 */
public interface Group {
    /** One line for --help. */
    String description();

    /** Measures and prints. A group that compares whole runs needs only a {@link Race}. */
    void run(Settings settings) throws Exception;
}
