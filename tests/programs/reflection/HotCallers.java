// A method that asks who calls it gets the same answer once it is inlined into its caller.
// flags: -Xbatch
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;

public class HotCallers {
    private int secret = 7;

    static class Inner {
        static Class<?> whoAmI() {
            return MethodHandles.lookup().lookupClass();
        }
    }

    static Set<Object> answersOf(Callable<Object> question) {
        Set<Object> answers = new HashSet<>();
        for (int i = 0; i < 8000; i++) {
            try {
                answers.add(question.call());
            } catch (Exception e) {
                answers.add(e.getClass().getSimpleName());
            }
        }
        return answers;
    }

    public static void main(String[] args) throws Exception {
        Field secret = HotCallers.class.getDeclaredField("secret");
        HotCallers target = new HotCallers();
        System.out.println(answersOf(() -> Inner.whoAmI().getName())); // expect: [HotCallers$Inner]
        System.out.println(answersOf(() -> MethodHandles.lookup().lookupClass().getName())); // expect: [HotCallers]
        System.out.println(answersOf(() -> secret.get(target))); // expect: [7]
        System.out.println(answersOf(() -> Stranger.read(secret, target))); // expect: [IllegalAccessException]
    }
}

class Stranger {
    static Object read(Field field, Object target) throws IllegalAccessException {
        return field.get(target);
    }
}
