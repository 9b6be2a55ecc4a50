; Wrong: a call's unused result stays on the stack, which would grow with each round of the loop.
; stderr: java.lang.VerifyError
; status: 1
.class public ForgottenPop
.super java/lang/Object

.method static spin(I)V
    .limit stack 10
    .limit locals 1
Loop:
    iload_0
    invokestatic java/lang/Math/abs(I)I     ; pop is missing after this
    iinc 0 -1
    iload_0
    ifgt Loop
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
