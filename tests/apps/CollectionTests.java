// Tests of the JDK's maps for JUnit 4: parameters, rules, time limits, and one failure of each kind.
// javac: -cp /usr/share/java/junit4.jar
import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.*;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.*;
import org.junit.runner.notification.Failure;
import org.junit.runners.Parameterized;

public class CollectionTests {
    @RunWith(Parameterized.class)
    public static class Maps {
        @Parameterized.Parameter(0) public Class<? extends Map<Integer, Integer>> type;
        @Parameterized.Parameter(1) public int size;
        @Rule public TemporaryFolder folder = new TemporaryFolder();
        private Map<Integer, Integer> squares;

        @Parameterized.Parameters(name = "{0} of {1}")
        public static List<Object[]> cases() {
            List<Object[]> cases = new ArrayList<>();
            for (Class<?> type : List.of(HashMap.class, TreeMap.class, LinkedHashMap.class, Hashtable.class,
                    ConcurrentHashMap.class, ConcurrentSkipListMap.class)) {
                for (int size = 1; size < 3000; size += 1 + size / 4) {
                    cases.add(new Object[] {type, size});
                }
            }
            return cases;
        }

        @Before
        public void fill() throws ReflectiveOperationException {
            squares = type.getConstructor().newInstance();
            for (int i = 0; i < size; i++) {
                squares.put(i, i * i);
            }
        }

        @Test(timeout = 100_000)
        public void removesThroughAView() {
            squares.values().removeIf(square -> square % 2 == 1);
            assertEquals((size + 1) / 2, squares.size());
        }

        @Test(expected = UnsupportedOperationException.class)
        public void refusesToAddAKey() {
            squares.keySet().add(-1);
        }

        @Test
        public void keepsOrder() {
            assumeTrue(squares instanceof SortedMap);
            assertEquals(squares.keySet().stream().sorted().toList(), List.copyOf(squares.keySet()));
        }

        @Test
        public void survivesAFile() throws Exception {
            Path file = folder.newFile().toPath();
            Files.write(file, squares.entrySet().stream().map(Object::toString).toList());
            assertThat(Files.readAllLines(file), hasItem(size - 1 + "=" + (size - 1) * (size - 1)));
        }
    }

    public static class Mistakes {
        private Map<String, String> missing;

        @Test
        public void differs() {
            assertEquals("{a=1, b=2}", new TreeMap<>(Map.of("a", 1, "b", 3)).toString());
        }

        @Test
        public void followsNull() {
            missing.clear();
        }

        @Test(timeout = 50)
        public void takesTooLong() throws InterruptedException {
            Thread.sleep(100_000);
        }

        @Ignore
        @Test
        public void isLeftOut() {}
    }

    /** JUnit's own report includes the time taken. */
    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(Maps.class, Mistakes.class);
        for (Failure failure : result.getFailures()) {
            System.out.println(failure);
        }
        System.out.printf("%d run, %d failed, %d assumed too much, %d ignored%n", result.getRunCount(),
                result.getFailureCount(), result.getAssumptionFailureCount(), result.getIgnoreCount());
    }
}
