; Right: one path brings an Integer and the other a Long, so the verifier infers a Number.
.class public CommonSuperclass
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    aload_0
    arraylength
    ifeq NoArguments
    iconst_2
    invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;    ; out Integer
    goto Print
NoArguments:
    lconst_1
    invokestatic java/lang/Long/valueOf(J)Ljava/lang/Long;          ; out Long
Print:                                                              ; out Number
    invokevirtual java/lang/Number/intValue()I
    invokevirtual java/io/PrintStream/println(I)V                   ; expect: 1
    return
.end method
