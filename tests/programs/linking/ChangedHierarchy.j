; The later versions of the classes.
.interface abstract BecameInterface
.super java/lang/Object

.class BecameClass
.super java/lang/Object

.method public run()V
    .limit stack 0
    .limit locals 1
    return
.end method

.class abstract BecameAbstract
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class final BecameFinal
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class HasFinalMethod
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method final act()V
    .limit stack 0
    .limit locals 1
    return
.end method

.class NoLongerRunnable
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class Chicken
.super Egg

.class Orphan
.super Vanished

; Not in the permits clause of Shape.
.class Intruder
.super java/lang/Object
.implements Shape
