// Streams, collectors, Optional and method references over records.
import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.*;

public class PayrollStreams {
    enum Dept { ENG, OPS, ART }
    record Emp(String name, Dept dept, int age, double pay) {}

    public static void main(String[] args) {
        List<Emp> es = IntStream.range(0, 12)
            .mapToObj(i -> new Emp("e" + (char) ('a' + i), Dept.values()[i * i % 5 % 3], 22 + i * 17 % 40, 3000 + i * 731 % 2000 + .1 * i))
            .toList();
        System.out.println(es.stream().collect(groupingBy(Emp::dept, TreeMap::new, averagingDouble(Emp::pay))).toString());
        // expect: {ENG=3988.8333333333335, OPS=3809.5666666666666}
        System.out.println(es.stream().collect(partitioningBy(e -> e.age() > 40, mapping(Emp::name, joining("/", "<", ">")))));
        // expect: {false=<ea/eb/ed/ef/ei/ek>, true=<ec/ee/eg/eh/ej/el>}
        System.out.println(es.stream().mapToInt(Emp::age).summaryStatistics());
        // expect: IntSummaryStatistics{count=12, sum=506, min=22, average=42.166667, max=61}
        System.out.println(es.stream().max(Comparator.comparingDouble(Emp::pay)));
        // expect: Optional[Emp[name=ei, dept=OPS, age=38, pay=4848.8]]
        System.out.println(es.stream().filter(e -> e.age() > 99).map(Emp::name).findFirst().orElse("none"));
        // expect: none
        System.out.println(Stream.iterate(new long[] {0, 1}, f -> new long[] {f[1], f[0] + f[1]}).skip(88).limit(6).map(f -> f[0]).toList());
        // expect: [1100087778366101931, 1779979416004714189, 2880067194370816120, 4660046610375530309, 7540113804746346429, -6246583658587674878]
        System.out.println(es.stream().flatMap(e -> e.name().chars().boxed()).distinct().sorted(Comparator.reverseOrder()).toList());
        // expect: [108, 107, 106, 105, 104, 103, 102, 101, 100, 99, 98, 97]
        Stream.of(1, 2, 3, 4).peek(x -> System.out.print("peek" + x + " ")).takeWhile(x -> x < 3).forEach(System.out::println);
        // expect: peek1 1
        // expect: peek2 2
        try { es.stream().collect(toMap(Emp::dept, Emp::name)); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
        // expect: peek3 Duplicate key OPS (attempted merging values eb and ec)
        Stream<Emp> once = es.stream();
        once.count();
        try { once.count(); } catch (IllegalStateException e) { System.out.println(e.getMessage()); }
        // expect: stream has already been operated upon or closed
    }
}
