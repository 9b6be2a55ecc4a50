; Each line of output is the operand stack after one instruction, from the top down.
.class public Shuffles
.super java/lang/Object

.method static run()V
    .limit stack 7
    .limit locals 0

    invokestatic DupForms/a()Ljava/lang/Object;
    dup
    ldc "dup:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    dup_x1
    ldc "dup_x1:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    invokestatic DupForms/b()Ljava/lang/Object;
    dup_x2
    ldc "dup_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    ldc2_w 5000000001
    invokestatic DupForms/a()Ljava/lang/Object;
    dup_x2
    ldc "dup_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    dup2
    ldc "dup2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    ldc2_w 5000000001
    dup2
    ldc "dup2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(J)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    invokestatic DupForms/b()Ljava/lang/Object;
    dup2_x1
    ldc "dup2_x1:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V

    invokestatic DupForms/a()Ljava/lang/Object;
    ldc2_w 5000000001
    dup2_x1
    ldc "dup2_x1:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(J)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    invokestatic DupForms/b()Ljava/lang/Object;
    ldc 1.5
    dup2_x2
    ldc "dup2_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(F)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(F)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    ldc2_w 5000000001
    dup2_x2
    ldc "dup2_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(J)V

    ldc2_w 5000000001
    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    dup2_x2
    ldc "dup2_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(I)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    ldc2_w 5000000001
    ldc2_w 0.25
    dup2_x2
    ldc "dup2_x2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(D)V
    invokestatic DupForms/take(J)V
    invokestatic DupForms/take(D)V

    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    swap
    ldc "swap:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    invokestatic DupForms/take(I)V

    invokestatic DupForms/b()Ljava/lang/Object;
    invokestatic DupForms/a()Ljava/lang/Object;
    bipush 7
    pop2
    ldc "pop2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V

    invokestatic DupForms/a()Ljava/lang/Object;
    ldc2_w 5000000001
    pop2
    ldc "pop2:"
    invokestatic DupForms/begin(Ljava/lang/String;)V
    invokestatic DupForms/take(Ljava/lang/Object;)V
    return
.end method
