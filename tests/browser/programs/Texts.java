// Prints what looks like the paths that an export must keep to itself, and one character in two halves.
public class Texts {
    public static void main(String[] args) {
        System.out.println("profile:/api/users/list file:/api/users/list " + args[0]);
        System.out.println(System.getProperty("user.dir") + "/");
        System.out.write(0xc3);
        System.out.flush();
        System.gc();
        System.out.write(0xa9);
        System.out.flush();
    }
}
