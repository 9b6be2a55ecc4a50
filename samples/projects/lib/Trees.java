// One tree lives throughout, while many more are built and dropped.
public class Trees {
    final Trees left, right;

    Trees(int depth) {
        left = depth > 0 ? new Trees(depth - 1) : null;
        right = depth > 0 ? new Trees(depth - 1) : null;
    }

    int count() {
        return left == null ? 1 : 1 + left.count() + right.count();
    }

    public static void main(String[] args) {
        Trees lasting = new Trees(13);
        for (int i = 0; i < 600; i++) Check.that(new Trees(10).count() == 2047, "a new tree is damaged");
        Check.that(lasting.count() == 16383, "the old tree is damaged");
    }
}
