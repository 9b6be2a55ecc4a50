// Stresses exceptions: thrown from near and far, raised by the VM, with their traces read, and stack overflow.
// args: 60000
public class Exceptions {
    static int cleanUps;

    static int descend(int depth) {
        if (depth == 0) {
            throw new IllegalStateException("bottom");
        }
        try {
            return descend(depth - 1) + 1;
        } finally {
            cleanUps++;
        }
    }

    static int misbehave(int choice, Object value, int[] numbers) {
        return switch (choice) {
            case 0 -> numbers[numbers.length];
            case 1 -> (Integer) value;
            case 2 -> 1 / numbers[0];
            case 3 -> Integer.parseInt((String) value);
            default -> descend(choice * 4);
        };
    }

    static int overflow(int depth) {
        return overflow(depth + 1) + 1;
    }

    public static void main(String[] args) {
        int rounds = Integer.parseInt(args[0]);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            try {
                checksum += round % 2000 == 0 ? overflow(0) : misbehave(round % 8, "text", new int[1]);
            } catch (IllegalStateException e) {
                checksum += round % 10 == 0 ? e.getStackTrace().length : 1;
            } catch (RuntimeException | StackOverflowError e) {
                checksum += e.getClass().getName().length();
            }
        }
        System.out.println(checksum + " " + cleanUps);
    }
}
