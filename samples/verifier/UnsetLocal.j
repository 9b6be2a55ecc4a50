; Wrong: `int x; if (c) x = 1; return x;` reads a local that one path never set.
; stderr: java.lang.VerifyError
; status: 1
.class public UnsetLocal
.super java/lang/Object

.method static pick(Z)I
    .limit stack 1
    .limit locals 2
    iload_0
    ifeq Done
    iconst_1
    istore_1
Done:
    iload_1
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
