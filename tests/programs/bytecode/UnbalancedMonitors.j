.class public Locking
.super java/lang/Object

.method static exitWithoutEnter(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorexit
    return
.end method

.method static returnWhileHolding(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    return
.end method

.method static throwWhileHolding(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    aconst_null
    athrow
.end method

.method static enterTwiceExitOnce(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorenter
    aload_0
    monitorenter
    aload_0
    monitorexit
    return
.end method

.method static synchronized releaseOwnMonitor(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorexit
    return
.end method

; Legal: locks need not be released in the reverse of the order they were taken in.
.method static handOverHand(Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 2
    aload_0
    monitorenter
    aload_1
    monitorenter
    aload_0
    monitorexit
    invokestatic java/lang/System/gc()V
    aload_1
    invokevirtual java/lang/Object/notify()V
    aload_1
    monitorexit
    return
.end method

; Legal: the number of locks a frame holds is not known from its code.
.method static enterRepeatedly(Ljava/lang/Object;I)V
    .limit stack 1
    .limit locals 3
    iload_1
    istore_2
Enter:
    aload_0
    monitorenter
    iinc 1 -1
    iload_1
    ifgt Enter
Exit:
    aload_0
    monitorexit
    iinc 2 -1
    iload_2
    ifgt Exit
    return
.end method
