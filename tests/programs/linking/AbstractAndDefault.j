; Classes that javac would refuse. Each takes the place of the stand-in of its name.
.class Unfinished
.super Task

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial Task/<init>()V
    return
.end method

.class Silent
.super java/lang/Object
.implements Speaker

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Shy
.super java/lang/Object
.implements Speaker

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method speak()Ljava/lang/String;
    .limit stack 1
    .limit locals 1
    ldc "package-private"
    areturn
.end method

.class Torn
.super java/lang/Object
.implements Left
.implements Right

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Redeclared
.super java/lang/Object
.implements Left
.implements Undecided

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class HalfAbstract
.super java/lang/Object
.implements Speaker
.implements Left

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class PrivateTwin
.super Polite

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial Polite/<init>()V
    return
.end method

.method private speak()Ljava/lang/String;
    .limit stack 1
    .limit locals 1
    ldc "private"
    areturn
.end method

.class CallsAbstractSuper
.super Task

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial Task/<init>()V
    return
.end method

.method size(J)I
    .limit stack 3
    .limit locals 3
    aload_0
    lload_1
    invokespecial Task/size(J)I
    ireturn
.end method
