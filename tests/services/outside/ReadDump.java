// Says what VisualVM's library finds in a heap dump of Hoarder.
//   ReadDump FILE histogram | path | details
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.graalvm.visualvm.lib.jfluid.heap.*;

public class ReadDump {
    static Heap heap;

    static Instance first(String className) {
        return heap.getJavaClassByName(className).getInstancesIterator().next();
    }

    // "int[][]" becomes "[[I", as the class histogram has it.
    static String binaryName(String name) {
        if (!name.endsWith("[]")) return name.replace("+0x", "/0x");
        String element = name.substring(0, name.length() - 2);
        int primitive = List.of("boolean", "char", "float", "double", "byte", "short", "int", "long").indexOf(element);
        if (primitive >= 0) return "[" + "ZCFDBSIJ".charAt(primitive);
        return element.endsWith("[]") ? "[" + binaryName(element) : "[L" + binaryName(element) + ";";
    }

    // The mirror of a class is in a dump as that class, not as an instance, and has no size there.
    static void histogram() {
        for (JavaClass type : heap.getAllClasses()) {
            if (type.getName().equals("java.lang.Class")) {
                System.out.println("java.lang.Class " + (type.getInstancesCount() + heap.getAllClasses().size()));
            } else if (type.getInstancesCount() > 0) {
                System.out.println(binaryName(type.getName()) + " " + type.getInstancesCount() + " " + type.getAllInstancesSize());
            }
        }
    }

    // The fields from the nearest root down to a box's content, one a line.
    static void path() {
        Deque<String> fields = new ArrayDeque<>();
        Instance object = (Instance) first("Hoarder$Box").getValueOfField("content");
        for (; !object.isGCRoot(); object = object.getNearestGCRootPointer()) {
            for (Value reference : object.getReferences()) {
                if (!reference.getDefiningInstance().equals(object.getNearestGCRootPointer())) continue;
                fields.push(reference instanceof FieldValue value
                        ? value.getField().getDeclaringClass().getName() + "." + value.getField().getName() : "[]");
            }
        }
        fields.forEach(System.out::println);
    }

    static void details() {
        Map<String, Object> values = new TreeMap<>();
        Instance shapes = first("Hoarder$Shapes");
        for (FieldValue field : shapes.getFieldValues()) {
            if (!(field instanceof ObjectFieldValue)) values.put(field.getField().getName(), field.getValue());
        }
        System.out.println(values);
        List<String> large = ((PrimitiveArrayInstance) shapes.getValueOfField("large")).getValues();
        System.out.println(((PrimitiveArrayInstance) shapes.getValueOfField("longs")).getValues() + " "
                + ((PrimitiveArrayInstance) shapes.getValueOfField("chars")).getValues() + " " + large.get(large.size() - 1));

        JavaClass main = heap.getJavaClassByName("Hoarder");
        Object referent = ((Instance) main.getValueOfStaticField("weak")).getValueOfField("referent");
        System.out.println(main.getValueOfStaticField("stamp") + " " + main.getValueOfStaticField("code") + " "
                + referent.equals(shapes) + " " + main.getClassLoader().getJavaClass().getName());
        System.out.println("java.vm.name=" + heap.getSystemProperties().get("java.vm.name"));

        TreeSet<String> roots = new TreeSet<>();
        for (GCRoot root : heap.getGCRoots(first("Hoarder$OnlyInFrame"))) {
            roots.add(root instanceof JavaFrameGCRoot frame
                    ? frame.getThreadGCRoot().getStackTrace()[frame.getFrameNumber()].toString() : root.getKind());
        }
        System.out.println(roots);
        roots.clear();
        heap.getGCRoots().forEach(root -> roots.add(root.getKind()));
        System.out.println(roots);
    }

    public static void main(String[] args) throws Exception {
        heap = HeapFactory.createHeap(new File(args[0]));
        for (String what : List.of(args).subList(1, args.length)) {
            switch (what) {
                case "histogram" -> histogram();
                case "path" -> path();
                default -> details();
            }
        }
    }
}
