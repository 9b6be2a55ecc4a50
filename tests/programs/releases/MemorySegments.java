// Segments and arenas work, also shared ones. Calling C through the foreign linker is refused.
// jdk: 25
// skip java: HotSpot has a linker
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

public class MemorySegments {
    public static void main(String[] args) {
        MemorySegment numbers;
        try (Arena arena = Arena.ofShared()) {
            numbers = arena.allocateFrom(ValueLayout.JAVA_INT, 3, 4, 5);
            System.out.println(numbers.getAtIndex(ValueLayout.JAVA_INT, 2)); // expect: 5
        }
        try {
            numbers.get(ValueLayout.JAVA_INT, 0);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage()); // expect: Already closed
        }
        try {
            Linker.nativeLinker();
        } catch (UnsupportedOperationException e) {
            System.out.println(e.getMessage()); // expect: Platform does not support native linker
        }
    }
}
