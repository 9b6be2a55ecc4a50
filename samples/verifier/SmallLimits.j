; Wrong: a long or a double takes two slots, on the stack and among the locals.
; stderr: java.lang.VerifyError
; status: 1
.class public SmallLimits
.super java/lang/Object

.method static twice(J)J
    .limit stack 2          ; should be 4
    .limit locals 2
    lload_0
    lload_0
    ladd
    lreturn
.end method

.method static save()V
    .limit stack 2
    .limit locals 1         ; should be 2
    dconst_1
    dstore_0
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
