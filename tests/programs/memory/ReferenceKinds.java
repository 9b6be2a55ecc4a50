// Weak, soft and phantom references, reference queues, WeakHashMap and Cleaner.
// skip none: it needs a collection
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;

public class ReferenceKinds {
    static Object kept = new StringBuilder("kept"), doomed = new Object();

    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> weakQueue = new ReferenceQueue<>(), phantomQueue = new ReferenceQueue<>();
        WeakReference<Object> live = new WeakReference<>(kept, weakQueue), dead = new WeakReference<>(doomed, weakQueue);
        PhantomReference<Object> phantom = new PhantomReference<>(doomed, phantomQueue);
        SoftReference<Object> soft = new SoftReference<>(kept);
        Map<Object, String> map = new WeakHashMap<>();
        map.put(kept, "stays"); map.put(doomed, "goes");
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(doomed, cleaned::countDown);
        System.gc();
        System.out.println(map.size() + " " + (dead.get() == doomed) + " " + phantom.get() + " " + phantom.refersTo(doomed) + " " + cleaned.getCount());
        // expect: 2 true null true 1
        doomed = null;
        System.gc();
        System.out.println(live.get() + " " + soft.get() + " " + dead.get()); // expect: kept kept null
        System.out.println((weakQueue.remove(10000) == dead) + " " + (phantomQueue.remove(10000) == phantom) + " " + weakQueue.poll());
        // expect: true true null
        cleaned.await();
        for (int i = 0; i < 1000 && map.size() > 1; i++) Thread.sleep(5);
        System.out.println(map + " " + live.enqueue() + " " + live.get()); // expect: {kept=stays} true null
    }
}
