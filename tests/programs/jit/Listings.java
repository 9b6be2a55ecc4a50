// The compiler's listings name the inlined callee, each pass, the polls, the reference maps, and what the VM adds.
// skip java: the flags and their output are cortado's
import java.util.*;

public class Listings {
    static class Work {
        static int twice(int x) {
            return 2 * x;
        }

        static int sum(int[] values) {
            int sum = 0;
            for (int i = 0; i < values.length; i++) sum += twice(values[i]);
            return sum;
        }

        public static void main(String[] args) {
            for (int i = 0; i < 3000; i++) sum(new int[4]);
            for (int i = 0; Boolean.getBoolean("keep") && i < 3000; i++) keep();
        }

        static Object kept;

        static synchronized void keep() {
            kept = new Object();
        }
    }

    static String run(String... flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow(), "-Xbatch"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-XX:CompileCommand=exclude,*::main", "-cp", System.getProperty("java.class.path"), "Listings$Work"));
        return new String(new ProcessBuilder(command).start().getInputStream().readAllBytes());
    }

    public static void main(String[] args) throws Exception {
        System.out.println(run("-XX:+PrintInlining").contains("Listings$Work::twice (4 bytes)   inline")); // expect: true
        System.out.println(run("-XX:+PrintInlining").contains("Calls in Listings$Work.sum, compilation")); // expect: true
        String ir = run("-XX:+PrintIR");
        String parsed = ir.substring(ir.indexOf("sum after parsing"), ir.indexOf("sum after simplifying"));
        String last = ir.substring(ir.indexOf("sum after block layout")).split("---")[0];
        System.out.println(parsed.contains("RangeCheck") + " " + last.contains("RangeCheck")); // expect: true false
        String code = run("-XX:+PrintAssembly");
        System.out.println(code.contains("Listings$Work.sum line 13 @")); // expect: true
        System.out.println(code.contains("Machine code of Listings$Work.sum, compilation")); // expect: true
        System.out.println(code.matches("(?s).*; reference map: r.*")); // expect: true
        String all = run("-XX:+PrintAssembly", "-XX:-DoEscapeAnalysis", "-Dkeep=true");
        for (String label : List.of("card mark", "allocation, fast path", "lock, fast path", "unlock, slow path")) {
            if (!all.contains("; " + label + ":")) System.out.println("no label for " + label);
        }
        int polls = code.split("safepoint poll").length;
        int without = run("-XX:+PrintAssembly", "-XX:-UseCountedLoopSafepoints").split("safepoint poll").length;
        // One is the vector loop's, and one that of the loop for the remaining rounds.
        System.out.println(polls - without); // expect: 2
    }
}
