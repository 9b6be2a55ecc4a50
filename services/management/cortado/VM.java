package cortado;

/**
 * Lets a test or a lab tell cortado what to do, and ask what it did.
 *
 * <p>cortado finds this class by itself, and replaces the bodies below with its own code. For javac
 * and for other JVMs, put lib/cortado.jar on the class path; there the calls do nothing.
 *
 * <p>A method is given by its class and its name. If the name is overloaded, add the descriptor, as
 * in {@code "max(II)I"}. A name that fits no method, or several, is an IllegalArgumentException.
 */
public final class VM {
  private VM() {}

  /**
   * Compiles a method now, and says whether it has code. Call the method first: the compiler knows
   * only the paths that have run.
   */
  public static boolean compile(Class<?> holder, String method) {
    return false;
  }

  /** Makes a method's code not entrant, that of its loops too. Says whether it had any. */
  public static boolean invalidate(Class<?> holder, String method) {
    return false;
  }

  /**
   * The state of a method's newest nmethod: "in use", "disconnected", "not entrant", "zombie",
   * "marked for reclamation" or "flushed". It is "interpreted" if there has never been one, and
   * "unknown" on another JVM.
   */
  public static String state(Class<?> holder, String method) {
    return "unknown";
  }

  /** Makes one whole traversal of the code cache, after finishing any that is in progress. */
  public static void sweep() {}

  /** The bytes of the code cache that are in use. */
  public static long codeCacheUsed() {
    return 0;
  }

  /** An object's offset in the heap, as the stepper shows it. The next collection may change it. */
  public static long addressOf(Object object) {
    return 0;
  }

  /** The bytes that the code cache can hold. */
  public static long codeCacheCapacity() {
    return 0;
  }

  /** The names of the fields of a type of event, between spaces. Null if there is no such type. */
  public static String eventFields(String type) {
    return null;
  }

  /** Runs a full collection. */
  public static void collect() {}

  /**
   * Marks the start of the part that an exercise asks about. It runs a full collection, and the
   * heap forgets its TLAB sizes and its tenuring threshold. In a seeded run the ticks, the schedule
   * and the identity hashes also start afresh. Load classes before it, and start threads after it.
   */
  public static void markStart() {}

  /** A native call that lasts this many ticks, or without a seed as many nanoseconds. */
  public static void stayInNative(long ticks) {}

  /** Posts a FrameWord event for each word of this thread's frames, other than the JDK's. */
  public static void postFrames() {}

  /** Posts the running totals: ThreadAllocation, CodeCacheUsage, SweeperTotals, NativeMemoryUsage. */
  public static void postTotals() {}

  /** The ticks since main began or the start was marked. It is 0 without a seed. */
  public static long ticks() {
    return 0;
  }

  /**
   * The names of a class's native methods that would throw UnsatisfiedLinkError. A class that has
   * native methods is initialized first, since that is when it loads its library.
   */
  public static String[] unboundNatives(Class<?> holder) {
    return new String[0];
  }
}
