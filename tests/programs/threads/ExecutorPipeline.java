// Thread pools, futures, cancellation, scheduling and CompletableFuture chains.
import java.util.*;
import java.util.concurrent.*;

public class ExecutorPipeline {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        List<Callable<Long>> jobs = new ArrayList<>();
        for (int j = 0; j < 10; j++) { int k = j; jobs.add(() -> { long h = k; for (int i = 0; i < 50000; i++) h = h * 31 + i / (k - 7); return h; }); }
        for (Future<Long> f : pool.invokeAll(jobs)) {
            try { System.out.println(f.get()); } catch (ExecutionException e) { System.out.println(e.getCause().getClass()); }
            // expect: 6015544989549599021
            // expect: -4344344133843779807
            // expect: -8092056939901597062
            // expect: 7368299080402565763
            // expect: 517799313903157527
            // expect: 7897588439993926789
            // expect: -8244853468615921058
            // expect: class java.lang.ArithmeticException
            // expect: 6814537327050310064
            // expect: 9118839492150013833
        }
        Future<?> stuck = pool.submit(() -> new SynchronousQueue<>().take());
        try { stuck.get(20, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { System.out.println("timeout " + stuck.cancel(true) + " " + stuck.isDone()); }
        // expect: timeout true true
        CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> 6, pool), b = CompletableFuture.supplyAsync(() -> 7);
        System.out.println(a.thenCombine(b, (x, y) -> x * y).thenComposeAsync(x -> CompletableFuture.completedFuture("v" + x), pool).join());
        // expect: v42
        System.out.println(a.thenApplyAsync(x -> Integer.parseInt("z" + x)).exceptionally(e -> e.getCause().getMessage().length()).get());
        // expect: 22
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        long t0 = System.nanoTime();
        System.out.println(timer.schedule(() -> System.nanoTime() - t0 >= 30_000_000, 30, TimeUnit.MILLISECONDS).get());
        // expect: true
        timer.shutdown(); pool.shutdown();
        System.out.println(pool.awaitTermination(20, TimeUnit.SECONDS)); // expect: true
        try { pool.execute(() -> {}); } catch (RejectedExecutionException e) { System.out.println("rejected"); }
        // expect: rejected
    }
}
