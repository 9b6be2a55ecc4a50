// -XX:+TraceBytecodes shows the operand stack that each bytecode finds, and leaves the JDK out.
// flags: -XX:+TraceBytecodes
// skip java: the flag is cortado's
public class Tracing {
    public static void main(String[] args) {
        long big = 1L << 40;
        big += "ab".length();
    }
}
// expect: [main] Tracing.main @0    ldc2_w 1099511627776                     []
// expect: [main] Tracing.main @3    lstore_1                                 [1099511627776L]
// expect: [main] Tracing.main @4    lload_1                                  []
// expect: [main] Tracing.main @5    ldc "ab"                                 [1099511627776L]
// expect: [main] Tracing.main @7    invokevirtual java.lang.String.length()I [1099511627776L, "ab"]
// expect: [main] Tracing.main @10   i2l                                      [1099511627776L, 2]
// expect: [main] Tracing.main @11   ladd                                     [1099511627776L, 2L]
// expect: [main] Tracing.main @12   lstore_1                                 [1099511627778L]
// expect: [main] Tracing.main @13   return                                   []
