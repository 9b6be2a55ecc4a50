.class public Unusual
.super java/lang/Object
.field static final ANSWER I = 42
.field static NOT_FINAL Ljava/lang/String; = "from ConstantValue"
.field static twin I
.field static twin J

; The operand stack is not empty at the loop's back edge.
.method static sumOnStack(I)I
    .limit stack 2
    .limit locals 1
    iconst_0
Loop:
    iload_0
    iadd
    iinc 0 -1
    iload_0
    ifgt Loop
    ireturn
.end method

; A jump lands in the middle of a load, load, add sequence, which an interpreter might fuse.
.method static jumpIntoSequence(II)I
    .limit stack 2
    .limit locals 2
    iload_0
    ifne Whole
    bipush 100
    goto Middle
Whole:
    iload_0
Middle:
    iload_1
    iadd
    ireturn
.end method

; A loop with two entries.
.method static irreducible(I)I
    .limit stack 2
    .limit locals 2
    iconst_0
    istore_1
    iload_0
    iconst_1
    iand
    ifne Odd
Even:
    iinc 1 10
Odd:
    iinc 1 1
    iinc 0 -1
    iload_0
    ifgt Even
    iload_1
    ireturn
.end method

; What is left on the operand stack is dropped, by a handler and by a return.
.method static leftovers()I
    .limit stack 5
    .limit locals 0
    .catch java/lang/ArithmeticException from Try to Handler using Handler
Try:
    lconst_1
    ldc "dropped"
    iconst_1
    iconst_0
    idiv
    ireturn
Handler:
    dconst_1
    bipush 9
    ireturn
.end method

; The handler covers itself and rethrows until the count runs out.
.method static handlerCoversItself(I)I
    .limit stack 2
    .limit locals 2
    .catch all from Try to Done using Handler
    iconst_0
    istore_1
Try:
    aconst_null
    athrow
Handler:
    iinc 1 1
    iinc 0 -1
    iload_0
    ifeq Done
    athrow
Done:
    iload_1
    ireturn
.end method

; An object that is not yet constructed waits in a local while the collector runs.
.method static unconstructedInLocal()Ljava/lang/Object;
    .limit stack 2
    .limit locals 1
    new java/lang/StringBuilder
    astore_0
    invokestatic java/lang/System/gc()V
    aload_0
    ldc "constructed late"
    invokespecial java/lang/StringBuilder/<init>(Ljava/lang/String;)V
    aload_0
    areturn
.end method

; Two fields share a name.
.method static twins()J
    .limit stack 4
    .limit locals 0
    iconst_3
    putstatic Unusual/twin I
    ldc2_w 40
    putstatic Unusual/twin J
    getstatic Unusual/twin I
    i2l
    getstatic Unusual/twin J
    ladd
    lreturn
.end method

; javac would fold the constant instead of reading the field.
.method static answer()I
    .limit stack 1
    .limit locals 0
    nop
    getstatic Unusual/ANSWER I
    ireturn
.end method
