; A local has no fixed type: slot 0 holds a reference, then an int, then half of a long. With no debug
; tables to ask, the collector works out from the bytecode which it is at each call.
;   jasmin -d build/samples samples/SlotReuse.j
;   ./dev run -XX:+TraceBytecodes -cp build/samples SlotReuse
.class public SlotReuse
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 2
    ldc "four"
    astore_0
    invokestatic java/lang/System/gc()V             ; slot 0 is a root, and may be updated

    aload_0
    invokevirtual java/lang/String/length()I
    istore_0
    invokestatic java/lang/System/gc()V             ; slot 0 must be left alone

    iload_0
    i2l
    lstore_0                                        ; slots 0 and 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V   ; expect: 4
    return
.end method
