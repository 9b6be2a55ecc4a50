// Serialization's demands on the VM: skipped constructors, default version ids, records, enums and lambdas.
import java.io.*;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

public class SerializedForms {
    static class Plain {
        String origin = "Plain's constructor";
    }

    static class Account extends Plain implements Serializable {
        static final long OPENED = System.nanoTime(); // A static initializer counts in the default version id.
        private final long balance;
        transient String cache = "Account's constructor";
        double[][] history = {{0.5}, null};

        Account(long balance) { this.balance = balance; }
    }

    static class Heir extends Account {
        Heir() { super(1); }
    }

    record Range(int low, int high) implements Serializable {
        Range { System.out.println("checked " + low + ".." + high); }
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T original) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        Account original = new Account(1L << 40);
        original.origin = "changed";
        Account account = copy(original);
        System.out.println(account.balance + ", " + account.cache + ", " + account.origin + ", " + account.history[0][0]);
        // expect: 1099511627776, null, Plain's constructor, 0.5
        System.out.println(ObjectStreamClass.lookup(Account.class).getSerialVersionUID());
        // expect: 6798953039791068924
        System.out.println(ObjectStreamClass.lookup(Heir.class).getSerialVersionUID()); // expect: 6487152491290867341
        System.out.println(ObjectStreamClass.lookup(int[].class).getSerialVersionUID()); // expect: 5600894804908749477
        System.out.println(copy(new Range(1, 2)));
        // expect: checked 1..2
        // expect: checked 1..2
        // expect: Range[low=1, high=2]
        System.out.println(copy(new EnumMap<>(Map.of(TimeUnit.DAYS, int.class)))); // expect: {DAYS=int}

        int captured = args.length + 42;
        System.out.println(copy((IntSupplier & Serializable) () -> captured).getAsInt()); // expect: 42
        System.out.println(copy(new IOException("saved")).getStackTrace()[0].getMethodName()); // expect: main
        try {
            copy(new Plain());
        } catch (NotSerializableException e) {
            System.out.println(e); // expect: java.io.NotSerializableException: SerializedForms$Plain
        }
    }
}
