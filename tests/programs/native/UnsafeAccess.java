// sun.misc.Unsafe on fields, arrays and native memory.
import java.lang.reflect.Field;
import java.util.Arrays;
import sun.misc.Unsafe;

public class UnsafeAccess {
    static class Cell {
        static long total = 5;
        byte small = 1;
        int number = 2;
        double ratio = 3;
        Object link = "initial";
    }

    static Unsafe unsafe;

    static long offset(String name) throws NoSuchFieldException {
        return unsafe.objectFieldOffset(Cell.class.getDeclaredField(name));
    }

    static void fields() throws Exception {
        Cell cell = (Cell) unsafe.allocateInstance(Cell.class);
        System.out.println(cell.number + " " + cell.link); // expect: 0 null
        unsafe.putByte(cell, offset("small"), (byte) -1);
        unsafe.putDoubleVolatile(cell, offset("ratio"), 0.5);
        System.out.println(unsafe.compareAndSwapInt(cell, offset("number"), 1, 9) + " " + unsafe.getAndAddInt(cell, offset("number"), 4));
        // expect: false 0
        unsafe.compareAndSwapObject(cell, offset("link"), null, new StringBuilder("swapped"));
        Field total = Cell.class.getDeclaredField("total");
        Object staticBase = unsafe.staticFieldBase(total);
        System.gc();
        unsafe.getAndAddLong(staticBase, unsafe.staticFieldOffset(total), 1L << 40);
        System.out.println(cell.small + " " + cell.number + " " + cell.ratio + " " + cell.link + " " + Cell.total);
        // expect: -1 4 0.5 swapped 1099511627781
    }

    static void arrays() {
        String[] words = {"a", "b", "c"};
        System.out.println(unsafe.getObject(words, Unsafe.ARRAY_OBJECT_BASE_OFFSET + 2L * Unsafe.ARRAY_OBJECT_INDEX_SCALE));
        // expect: c
        byte[] bytes = new byte[10];
        unsafe.setMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 10, (byte) 9);
        unsafe.putInt(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1L, 0x04030201);
        unsafe.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 3L, 5);
        System.out.println(Arrays.toString(bytes) + " " + unsafe.arrayIndexScale(double[].class));
        // expect: [9, 1, 2, 9, 1, 2, 3, 4, 9, 9] 8
    }

    static void nativeMemory() {
        long address = unsafe.allocateMemory(16);
        unsafe.putLong(address, 0x0004_0003_0002_0001L);
        address = unsafe.reallocateMemory(address, 1 << 20);
        System.out.println(unsafe.compareAndSwapInt(null, address + 4, 0x0004_0003, 0x0008_0007)); // expect: true
        short[] copy = new short[4];
        unsafe.copyMemory(null, address, copy, Unsafe.ARRAY_SHORT_BASE_OFFSET, 8);
        unsafe.freeMemory(address);
        System.out.println(Arrays.toString(copy) + " " + unsafe.addressSize() + " " + unsafe.allocateMemory(0));
        // expect: [1, 2, 7, 8] 8 0
        try {
            unsafe.allocateMemory(1L << 60);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getClass()); // expect: class java.lang.OutOfMemoryError
        }
    }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = (Unsafe) instance.get(null);
        fields();
        arrays();
        nativeMemory();
        try {
            unsafe.allocateInstance(Number.class);
        } catch (InstantiationException e) {
            System.out.println(e); // expect: java.lang.InstantiationException: java.lang.Number
        }
        try {
            unsafe.throwException(new java.io.IOException("undeclared"));
        } catch (Exception e) {
            System.out.println(e); // expect: java.io.IOException: undeclared
        }
    }
}
