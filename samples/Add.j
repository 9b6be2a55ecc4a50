; The operand stack at work: (2 + 3) * 4. The class has no line numbers and no names for locals.
;   jasmin -d build/samples samples/Add.j
;   ./dev run -XX:+TraceBytecodes -cp build/samples Add
.class public Add
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;    ; out
    iconst_2                                                ; out 2
    iconst_3                                                ; out 2 3
    iadd                                                    ; out 5
    iconst_4                                                ; out 5 4
    imul                                                    ; out 20
    invokevirtual java/io/PrintStream/println(I)V           ; expect: 20
    return
.end method
