// Thousands of methods get hot in turn in a small cache. They are compiled to the end, and
// afterwards the cache's use falls back.
// flags: -Xbatch -XX:ReservedCodeCacheSize=256k -XX:CompileThreshold=200 -Xnoclassgc
// flags gc-stress: -XX:GCALotInterval=50000
// With a safepoint every millisecond, a slow run would sweep so often that the cache never fills.
// flags deopt: -XX:-SafepointALot
// skip java: needs cortado.VM
import cortado.VM;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;

public class ThousandsOfMethods {
    static final int GROUPS = 4;
    static final int METHODS_PER_GROUP = 1000;

    public static class Step implements IntUnaryOperator {
        @Override
        public int applyAsInt(int x) {
            int[] pair = {x, 1};
            return pair[x & 1] + pair[~x & 1];
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] classFile;
        try (InputStream in = Step.class.getResourceAsStream("ThousandsOfMethods$Step.class")) {
            classFile = in.readAllBytes();
        }
        int total = 0;
        int leastCompiled = METHODS_PER_GROUP;
        long peak = 0;
        for (int group = 0; group < GROUPS; group++) {
            int compiled = 0;
            for (int i = 0; i < METHODS_PER_GROUP; i++) {
                Class<?> copy = MethodHandles.lookup().defineHiddenClass(classFile, true).lookupClass();
                IntUnaryOperator step = (IntUnaryOperator) copy.getConstructor().newInstance();
                for (int call = 0; call < 1000; call++) {
                    total = step.applyAsInt(total);
                }
                compiled += VM.state(copy, "applyAsInt").equals("interpreted") ? 0 : 1;
                peak = Math.max(peak, VM.codeCacheUsed());
            }
            leastCompiled = Math.min(leastCompiled, compiled);
        }
        System.out.println(total); // expect: 4000000
        System.out.println(leastCompiled > METHODS_PER_GROUP * 8 / 10); // expect: true
        System.out.println(peak > 192 * 1024); // expect: true

        for (int i = 0; i < 50; i++) {
            VM.sweep();
        }
        System.out.println(VM.codeCacheUsed() <= 64 * 1024); // expect: true
    }
}
