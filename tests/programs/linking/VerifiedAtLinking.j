.class Forger
.super java/lang/Object

.method static <clinit>()V
    .limit stack 2
    .limit locals 0
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc "this must never run"
    invokevirtual java/io/PrintStream/println(Ljava/lang/String;)V
    return
.end method

.method static forge(Ljava/lang/Integer;)Ljava/lang/String;
    .limit stack 1
    .limit locals 1
    aload_0
    areturn
.end method

.class ForgersChild
.super Forger

; Object.clone is protected, so a class may call it only on its own objects.
.class Cloner
.super java/lang/Object

.method static copy(Ljava/lang/String;)Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    aload_0
    invokevirtual java/lang/Object/clone()Ljava/lang/Object;
    areturn
.end method

; Only loading Absent could tell whether it is a Number.
.class NeedsAbsent
.super java/lang/Object

.method static widen(LAbsent;)Ljava/lang/Number;
    .limit stack 1
    .limit locals 1
    aload_0
    areturn
.end method

; An Object is an Object whatever else it is, so Absent is not loaded.
.class MentionsAbsent
.super java/lang/Object

.method static widen(LAbsent;)Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    aload_0
    areturn
.end method
