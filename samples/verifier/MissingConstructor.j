; Wrong: an object is of no use until a constructor has run, and each constructor must call another.
; stderr: java.lang.VerifyError
; status: 1
.class public MissingConstructor
.super java/lang/Object

.method <init>()V
    .limit stack 1
    .limit locals 1
    return                  ; aload_0 and invokespecial java/lang/Object/<init>()V are missing
.end method

.method static make()Ljava/lang/Object;
    .limit stack 2
    .limit locals 0
    new java/lang/Object    ; dup and invokespecial java/lang/Object/<init>()V are missing
    areturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 0
    .limit locals 1
    return
.end method
