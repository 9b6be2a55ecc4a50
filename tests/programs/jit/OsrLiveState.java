// Long-running loops entered once, with live longs, doubles, floats, references and held locks.
// compiled: OsrLiveState::run
public class OsrLiveState {
    static synchronized String run(Object outer, long seed, double scale) {
        long untouched = seed * 77;
        float f = 1;
        double d = scale;
        StringBuilder log = new StringBuilder();
        synchronized (outer) {
            synchronized (log) {
                for (int i = 0; i < 400000; i++) {
                    seed = seed * 2862933555777941757L + i;
                    d = d * 0.999 + (seed >> 50);
                    f = f / 2 + (i & 7);
                    if (i == 390000) log.append(Thread.holdsLock(outer)).append(Thread.holdsLock(log)).append(d);
                }
            }
            for (long j = 1L << 40; j < (1L << 40) + 500; j++)
                for (int k = 0; k < 500; k++) seed ^= j * k + (seed >>> 7);
            log.append(Thread.holdsLock(log));
        }
        return log + " " + seed + " " + d + " " + f + " " + untouched + " " + scale + " " + Thread.holdsLock(outer);
    }

    public static void main(String[] args) {
        System.out.println(run(new Object(), 1L << 35, 0.3));
        // expect: truetrue14683.636522098084false -6705341468014296556 62103.71429727906 12.062745 2645699854336 0.3 false
        System.out.println(run(args, -5, -1e300) + " " + Thread.holdsLock(OsrLiveState.class));
        // expect: truetrue-3.4671579059365287E130false -1872848841643725183 -1.5677990354547396E126 12.062745 -385 -1.0E300 false false
    }
}
