; Wrong: a void method needs a return too, and a return must match the descriptor.
; stderr: java.lang.VerifyError
; status: 1
.class public MissingReturn
.super java/lang/Object

.method static count(I)V
    .limit stack 0
    .limit locals 1
    iinc 0 1                ; return is missing after this
.end method

.method static one()J
    .limit stack 1
    .limit locals 0
    iconst_1                ; should be lconst_1 and lreturn
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
