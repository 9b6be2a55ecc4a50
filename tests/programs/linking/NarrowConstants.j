; A ConstantValue is an int, whatever its field's type. The field keeps what putstatic would.
.class NarrowConstants
.super java/lang/Object
.field static final two Z = 2
.field static final three Z = 3
.field static final small B = 384
.field static final letter C = -1
.field static final half S = 98304

.method static print(I)V
    .limit stack 2
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 1
    .limit locals 1
    getstatic NarrowConstants/two Z
    invokestatic NarrowConstants/print(I)V
    ; expect: 0
    getstatic NarrowConstants/three Z
    invokestatic NarrowConstants/print(I)V
    ; expect: 1
    getstatic NarrowConstants/small B
    invokestatic NarrowConstants/print(I)V
    ; expect: -128
    getstatic NarrowConstants/letter C
    invokestatic NarrowConstants/print(I)V
    ; expect: 65535
    getstatic NarrowConstants/half S
    invokestatic NarrowConstants/print(I)V
    ; expect: -32768
    return
.end method
