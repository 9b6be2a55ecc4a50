; jsr and ret. Inside Collect, local 1 holds a reference or an int depending on the caller, so a moving
; collector must update it in one case and leave it alone in the other.
.class public Subroutines
.super java/lang/Object

.method static show(Ljava/lang/Object;)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return
.end method

; A new object with garbage before it, so that a collection moves it.
.method static fresh(Ljava/lang/String;)Ljava/lang/Object;
    .limit stack 3
    .limit locals 1
    sipush 5000
    newarray int
    pop
    new java/lang/StringBuilder
    dup
    aload_0
    invokespecial java/lang/StringBuilder/<init>(Ljava/lang/String;)V
    areturn
.end method

.method static sharedLocal()V
    .limit stack 2
    .limit locals 4
    ldc "reference"
    invokestatic Subroutines/fresh(Ljava/lang/String;)Ljava/lang/Object;
    astore_1
    jsr Collect
    aload_1
    invokestatic Subroutines/show(Ljava/lang/Object;)V      ; expect: reference

    ldc 123456
    istore_1
    jsr Collect
    iload_1
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
    invokestatic Subroutines/show(Ljava/lang/Object;)V      ; expect: 123456

    ldc "nested"
    invokestatic Subroutines/fresh(Ljava/lang/String;)Ljava/lang/Object;
    astore_1
    jsr Outer
    aload_1
    invokestatic Subroutines/show(Ljava/lang/Object;)V      ; expect: nested
    return
Outer:
    astore_3
    jsr Inner
    ret 3
Inner:
    astore_0
    invokestatic java/lang/System/gc()V
    ret 0
Collect:
    astore_2
    invokestatic java/lang/System/gc()V
    ret 2
.end method

; The collection finds a reference and the return address on the operand stack.
.method static addressOnStack()V
    .limit stack 2
    .limit locals 1
    ldc "under the return address"
    invokestatic Subroutines/fresh(Ljava/lang/String;)Ljava/lang/Object;
    jsr Collect
    invokestatic Subroutines/show(Ljava/lang/Object;)V      ; expect: under the return address
    return
Collect:
    invokestatic java/lang/System/gc()V
    astore_0
    ret 0
.end method

; The subroutine turns the caller's int into a reference.
.method static writesLocal()V
    .limit stack 1
    .limit locals 2
    iconst_5
    istore_1
    jsr Replace
    invokestatic java/lang/System/gc()V
    aload_1
    invokestatic Subroutines/show(Ljava/lang/Object;)V      ; expect: written inside
    return
Replace:
    astore_0
    ldc "written inside"
    invokestatic Subroutines/fresh(Ljava/lang/String;)Ljava/lang/Object;
    astore_1
    ret 0
.end method

; try/finally as old compilers wrote it; the finally block ends in a return and never reaches a ret.
.method static finallyWins()Ljava/lang/Object;
    .limit stack 2
    .limit locals 2
    .catch all from Try to Handler using Handler
Try:
    aconst_null
    athrow
Handler:
    astore_0
    jsr Finally
    aload_0
    athrow
Finally:
    pop
    ldc "finally wins"
    areturn                                                 ; expect: finally wins
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 1
    .limit locals 1
    invokestatic Subroutines/sharedLocal()V
    invokestatic Subroutines/addressOnStack()V
    invokestatic Subroutines/writesLocal()V
    invokestatic Subroutines/finallyWins()Ljava/lang/Object;
    invokestatic Subroutines/show(Ljava/lang/Object;)V
    return
.end method
