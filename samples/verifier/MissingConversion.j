; Wrong: the JVM converts nothing by itself. The class is refused although main calls neither method.
; stderr: java.lang.VerifyError
; status: 1
.class public MissingConversion
.super java/lang/Object

.method static add(IF)F
    .limit stack 2
    .limit locals 2
    iload_0                 ; i2f is missing after this
    fload_1
    fadd
    freturn
.end method

.method static length(Ljava/lang/Object;)I
    .limit stack 1
    .limit locals 1
    aload_0                 ; checkcast java/lang/String is missing after this
    invokevirtual java/lang/String/length()I
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
