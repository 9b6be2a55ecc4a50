; The wide forms of loads, stores, iinc and ret, a reference in a high local across a collection, and goto_w.
.class public WideForms
.super java/lang/Object

.method static show(D)V
    .limit stack 3
    .limit locals 2
    getstatic java/lang/System/out Ljava/io/PrintStream;
    dload_0
    invokevirtual java/io/PrintStream/println(D)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 4
    .limit locals 1000
    iconst_1
    istore 44               ; 300 cut to one byte
    bipush 7
    istore 300
    ldc2_w 5000000000
    lstore 255              ; its second slot is the first that needs wide
    ldc 1.5
    fstore 600
    ldc2_w -2.25
    dstore 998
    new java/lang/StringBuilder
    dup
    ldc "kept"
    invokespecial java/lang/StringBuilder/<init>(Ljava/lang/String;)V
    astore 700

    jsr Collect
    iinc 300 32767
    iinc 300 -1
    iinc 44 -32768          ; wide for its constant alone

    iload 300
    i2d
    invokestatic WideForms/show(D)V         ; expect: 32773.0
    iload 44
    i2d
    invokestatic WideForms/show(D)V         ; expect: -32767.0
    goto_w Forward

Backward:
    fload 600
    f2d
    dload 998
    dmul
    invokestatic WideForms/show(D)V
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload 700
    invokevirtual java/io/PrintStream/println(Ljava/lang/Object;)V
    return

Forward:
    lload 255
    l2d
    invokestatic WideForms/show(D)V         ; expect: 5.0E9
    goto_w Backward                         ; expect: -3.375
                                            ; expect: kept
Collect:
    astore 800
    invokestatic java/lang/System/gc()V
    ret 800
.end method
