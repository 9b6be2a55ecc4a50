// Stresses reflection as a framework uses it: building beans, copying their fields and calling through a proxy.
// args: 2000000
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

public class Reflection {
    public interface Priced {
        long price(int quantity);
    }

    public static class Item implements Priced {
        public String name = "item";
        public int cents;
        public long stock;

        public Item(int cents) {
            this.cents = cents;
        }

        public long price(int quantity) {
            return (long) cents * quantity + name.length();
        }
    }

    static void copy(Field[] fields, Object from, Object to) throws IllegalAccessException {
        for (Field field : fields) {
            field.set(to, field.get(from));
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = Integer.parseInt(args[0]);
        Constructor<Item> constructor = Item.class.getConstructor(int.class);
        Field[] fields = Item.class.getFields();
        Item current = new Item(0);
        Priced proxy = (Priced) Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {Priced.class},
                (self, method, arguments) -> method.invoke(current, arguments));
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            copy(fields, constructor.newInstance(round % 500), current);
            checksum += proxy.price(round % 7);
            if (round % 16 == 0) {
                Method price = Class.forName("Reflection$Item").getMethod("price", int.class);
                checksum += (Long) price.invoke(current, 2);
            }
        }
        System.out.println(checksum);
    }
}
