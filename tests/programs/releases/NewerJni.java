// The JNI functions that came after JDK 17.
// jdk: 25
// flags: --enable-native-access=ALL-UNNAMED
public class NewerJni {
    static native int version();
    static native boolean isVirtual(Object thread);
    static native long utfLength(String text);

    public static void main(String[] args) {
        System.loadLibrary("NewerJni");
        System.out.println(version() >> 16); // expect: 24
        System.out.println(isVirtual(Thread.ofVirtual().unstarted(() -> {}))); // expect: true
        System.out.println(isVirtual(Thread.currentThread()) || isVirtual(null)); // expect: false
        System.out.println(utfLength("a\0é€")); // expect: 8
    }
}
