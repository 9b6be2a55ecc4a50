; Each user comes twice, because a reference that failed to resolve stays failed.
.class public shop/api/Till
.super java/lang/Object
.implements java/util/concurrent/Callable

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public call()Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    getstatic java/sql/JDBCType/DATE Ljava/sql/JDBCType;
    areturn
.end method

.class public shop/api/LateTill
.super java/lang/Object
.implements java/util/concurrent/Callable

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public call()Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    getstatic java/sql/JDBCType/DATE Ljava/sql/JDBCType;
    areturn
.end method

.class public Visitor
.super java/lang/Object
.implements java/util/concurrent/Callable

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public call()Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    invokestatic shop/stock/Shelf/where()Ljava/lang/Object;
    areturn
.end method

.class public LateVisitor
.super java/lang/Object
.implements java/util/concurrent/Callable

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method public call()Ljava/lang/Object;
    .limit stack 1
    .limit locals 1
    invokestatic shop/stock/Shelf/where()Ljava/lang/Object;
    areturn
.end method

.class public shop/stock/Shelf
.super java/lang/Object

.method public static where()Ljava/lang/Object;
    .limit stack 2
    .limit locals 0
    new java/lang/Throwable
    dup
    invokespecial java/lang/Throwable/<init>()V
    invokevirtual java/lang/Throwable/getStackTrace()[Ljava/lang/StackTraceElement;
    iconst_0
    aaload
    areturn
.end method
