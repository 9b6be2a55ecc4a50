// Every kind of part in every place, whether the VM or the JDK's bootstrap method links the site.
// The seeded mode runs it through the bootstrap methods.
public class Concatenations {
    static final class Loud {
        final StringBuilder log;
        final String name;

        Loud(StringBuilder log, String name) {
            this.log = log;
            this.name = name;
        }

        @Override
        public String toString() {
            log.append(name);
            return name.equals("n") ? null : name;
        }
    }

    static void show(Object value) {
        String text = String.valueOf(value);
        StringBuilder escaped = new StringBuilder();
        for (char c : text.toCharArray()) {
            escaped.append(c >= ' ' && c < 127 ? String.valueOf(c) : String.format("<%x>", (int) c));
        }
        System.out.println(escaped);
    }

    public static void main(String[] args) {
        byte b = -128;
        short s = 32767;
        int i = Integer.MIN_VALUE;
        long l = Long.MIN_VALUE;
        float f = 1e10f;
        double d = -0.0;
        char c = 'x';
        char wide = '\u4e16';
        boolean z = true;
        String none = null;
        String empty = "";
        String latin = "caf\u00e9";
        Object list = java.util.List.of(1, 2);

        show(b + "," + s + "," + i + "," + l + "," + f + "," + d + "," + c + "," + z); // expect: -128,32767,-2147483648,-9223372036854775808,1.0E10,-0.0,x,true
        show("" + b + s + c + z + l); // expect: -12832767xtrue-9223372036854775808
        show("" + i); // expect: -2147483648
        show(d + ""); // expect: -0.0
        show("" + none); // expect: null
        show(none + none); // expect: nullnull
        show("[" + empty + empty + "]"); // expect: []
        show("<" + list); // expect: <[1, 2]
        show(list + ">"); // expect: [1, 2]>
        show(latin + wide); // expect: caf<e9><4e16>
        show(latin + c + "\u4e16"); // expect: caf<e9>x<4e16>
        show("\u4e16" + i + latin); // expect: <4e16>-2147483648caf<e9>
        show("\u00e9" + z + "\0\ud83d\ude00" + c + "\u00ff"); // expect: <e9>true<0><d83d><de00>x<ff>
        show("\1" + c + "\2" + i + "\1\2"); // expect: <1>x<2>-2147483648<1><2>
        show((latin + c).equals("caf\u00e9x") + " " + (latin + empty == latin) + " " + ("" + latin == latin)); // expect: true false false

        show(("" + z) == "true"); // expect: true
        show("" + b); // expect: -128

        StringBuilder log = new StringBuilder();
        show(new Loud(log, "a") + "" + new Loud(log, "n") + i + new Loud(log, "b")); // expect: anull-2147483648b
        show(log); // expect: anb
    }
}
