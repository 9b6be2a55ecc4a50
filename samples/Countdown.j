; A loop is a local and a backward branch. The branch is where the thread polls for a safepoint.
;   jasmin -d build/samples samples/Countdown.j
;   ./dev run -XX:+TraceBytecodes -cp build/samples Countdown
.class public Countdown
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .limit locals 2
    iconst_3
    istore_1
Loop:
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_1
    invokevirtual java/io/PrintStream/println(I)V
    ; expect: 3
    ; expect: 2
    ; expect: 1
    iinc 1 -1
    iload_1
    ifgt Loop
    return
.end method
