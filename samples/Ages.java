// One array lives on while garbage comes and goes. It is copied twice, and then promoted:
// ./dev run -Xmn1m -XX:MaxTenuringThreshold=2 -Xlog:gc,gc+heap,gc+age=trace samples/Ages.java
public class Ages {
    static byte[] keeper;
    static byte[] garbage;

    public static void main(String[] args) {
        keeper = new byte[20 * 1024];
        for (int i = 0; i < 2600; i++) {
            garbage = new byte[1000];
        }
        keeper = null;
        System.gc();
        System.out.println("done"); // expect: done
    }
}
