; The later version of the library.
.class Library
.super java/lang/Object
.field static retyped J
.field nowInstance I
.field static nowStatic I

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method static retypedResult()J
    .limit stack 2
    .limit locals 0
    lconst_0
    lreturn
.end method

.method nowInstance()V
    .limit stack 0
    .limit locals 1
    return
.end method

.method static nowStatic()V
    .limit stack 0
    .limit locals 0
    return
.end method

.method static native unlinked(I[Ljava/lang/String;)V
.end method
