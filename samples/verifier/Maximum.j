; Right: `a > b ? a : b`, and an object that is constructed before it is used.
;   jasmin -d build/samples samples/verifier/*.j
;   ./dev run --verify build/samples/Maximum.class
.class public Maximum
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0                                     ; uninitialized this
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method max(II)I
    .limit stack 2
    .limit locals 3
    iload_1
    iload_2
    if_icmple Second
    iload_1                                     ; int
    goto Done
Second:
    iload_2                                     ; int
Done:                                           ; both paths bring one int
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 4
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    new Maximum                                 ; out uninitialized
    dup                                         ; out uninitialized uninitialized
    invokespecial Maximum/<init>()V             ; out Maximum
    iconst_3
    bipush 7
    invokevirtual Maximum/max(II)I
    invokevirtual java/io/PrintStream/println(I)V   ; expect: 7
    return
.end method
