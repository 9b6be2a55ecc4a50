.class public vault/Safe
.super java/lang/Object
.field private static secret I
.field static internal I
.field public static final LIMIT I
.field public final serial I
.field protected guarded I

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private <init>(I)V
    .limit stack 1
    .limit locals 2
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method private static open()V
    .limit stack 0
    .limit locals 0
    return
.end method

.method protected static forHeirs()V
    .limit stack 0
    .limit locals 0
    return
.end method

.method audit()V
    .limit stack 0
    .limit locals 1
    return
.end method

.class vault/Hidden
.super java/lang/Object

.method public <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.class public Outsider
.super java/lang/Object

.method static readPrivate()V
    .limit stack 1
    .limit locals 0
    getstatic vault/Safe/secret I
    return
.end method

.method static readPackagePrivate()V
    .limit stack 1
    .limit locals 0
    getstatic vault/Safe/internal I
    return
.end method

.method static readProtected(Lvault/Safe;)V
    .limit stack 1
    .limit locals 1
    aload_0
    getfield vault/Safe/guarded I
    return
.end method

.method static writeStaticFinal()V
    .limit stack 1
    .limit locals 0
    iconst_1
    putstatic vault/Safe/LIMIT I
    return
.end method

.method static writeFinal(Lvault/Safe;)V
    .limit stack 2
    .limit locals 1
    aload_0
    iconst_1
    putfield vault/Safe/serial I
    return
.end method

.method static callPrivate()V
    .limit stack 0
    .limit locals 0
    invokestatic vault/Safe/open()V
    return
.end method

.method static callProtected()V
    .limit stack 0
    .limit locals 0
    invokestatic vault/Safe/forHeirs()V
    return
.end method

.method static callPackagePrivate(Lvault/Safe;)V
    .limit stack 1
    .limit locals 1
    aload_0
    invokevirtual vault/Safe/audit()V
    return
.end method

.method static callPrivateConstructor()V
    .limit stack 2
    .limit locals 0
    new vault/Safe
    iconst_0
    invokespecial vault/Safe/<init>(I)V
    return
.end method

.method static useHiddenClass()V
    .limit stack 1
    .limit locals 0
    new vault/Hidden
    return
.end method

.method static useHiddenArray()V
    .limit stack 2
    .limit locals 0
    iconst_1
    iconst_1
    multianewarray [[Lvault/Hidden; 2
    return
.end method

.method static useUnexportedClass()V
    .limit stack 1
    .limit locals 0
    invokestatic jdk/internal/misc/VM/isBooted()Z
    return
.end method

.class public Heir
.super vault/Safe

.method static callProtected()V
    .limit stack 0
    .limit locals 0
    invokestatic vault/Safe/forHeirs()V
    return
.end method

.class public HiddenHeir
.super vault/Hidden
