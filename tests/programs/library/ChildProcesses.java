// Child processes: pipes, environment, exit statuses, destroy, and a program that does not exist.
import java.io.IOException;
import java.io.OutputStream;

public class ChildProcesses {
    public static void main(String[] args) throws Exception {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", "read name; echo \"$GREETING $name\"; echo oops >&2; exit 3");
        shell.environment().put("GREETING", "hello");
        Process child = shell.redirectErrorStream(true).start();
        try (OutputStream input = child.getOutputStream()) {
            input.write("Ada\n".getBytes());
        }
        System.out.println(child.inputReader().lines().toList() + " " + child.waitFor()); // expect: [hello Ada, oops] 3

        // The child must not inherit a signal mask that blocks SIGTERM.
        Process sleeper = new ProcessBuilder("sleep", "600").start();
        System.out.println(sleeper.isAlive() + " " + sleeper.toHandle().parent().orElseThrow().equals(ProcessHandle.current()));
        // expect: true true
        sleeper.destroy();
        System.out.println(sleeper.onExit().get().exitValue()); // expect: 143

        // Writing to a closed pipe is an exception, not a fatal SIGPIPE.
        try (OutputStream input = new ProcessBuilder("true").start().getOutputStream()) {
            input.write(new byte[1 << 20]);
        } catch (IOException e) {
            System.out.println("pipe closed"); // expect: pipe closed
        }
        try {
            new ProcessBuilder("./no-such-program").start();
        } catch (IOException e) {
            System.out.println(e.getMessage().startsWith("Cannot run program \"./no-such-program\"")); // expect: true
        }
    }
}
