; Stores and returns an int with no conversion, which javac never does.
.class public Unconverted
.super java/lang/Object

.field static booleanStatic Z
.field booleanField Z
.field static byteStatic B
.field byteField B
.field static charStatic C
.field charField C
.field static shortStatic S
.field shortField S

.method <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method static asBoolean(I)Z
    .limit stack 1
    .limit locals 2
    iload_0
    ireturn
.end method

.method static viaBooleanReturn(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    invokestatic Unconverted/asBoolean(I)Z
    ireturn
.end method

.method static viaBooleanStatic(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    putstatic Unconverted/booleanStatic Z
    getstatic Unconverted/booleanStatic Z
    ireturn
.end method

.method static viaBooleanField(LUnconverted;I)I
    .limit stack 3
    .limit locals 2
    aload_0
    iload_1
    putfield Unconverted/booleanField Z
    aload_0
    getfield Unconverted/booleanField Z
    ireturn
.end method

.method static viaBooleanArray([ZI)I
    .limit stack 3
    .limit locals 2
    aload_0
    iconst_0
    iload_1
    bastore
    aload_0
    iconst_0
    baload
    ireturn
.end method

.method static asByte(I)B
    .limit stack 1
    .limit locals 2
    iload_0
    ireturn
.end method

.method static viaByteReturn(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    invokestatic Unconverted/asByte(I)B
    ireturn
.end method

.method static viaByteStatic(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    putstatic Unconverted/byteStatic B
    getstatic Unconverted/byteStatic B
    ireturn
.end method

.method static viaByteField(LUnconverted;I)I
    .limit stack 3
    .limit locals 2
    aload_0
    iload_1
    putfield Unconverted/byteField B
    aload_0
    getfield Unconverted/byteField B
    ireturn
.end method

.method static viaByteArray([BI)I
    .limit stack 3
    .limit locals 2
    aload_0
    iconst_0
    iload_1
    bastore
    aload_0
    iconst_0
    baload
    ireturn
.end method

.method static asChar(I)C
    .limit stack 1
    .limit locals 2
    iload_0
    ireturn
.end method

.method static viaCharReturn(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    invokestatic Unconverted/asChar(I)C
    ireturn
.end method

.method static viaCharStatic(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    putstatic Unconverted/charStatic C
    getstatic Unconverted/charStatic C
    ireturn
.end method

.method static viaCharField(LUnconverted;I)I
    .limit stack 3
    .limit locals 2
    aload_0
    iload_1
    putfield Unconverted/charField C
    aload_0
    getfield Unconverted/charField C
    ireturn
.end method

.method static viaCharArray([CI)I
    .limit stack 3
    .limit locals 2
    aload_0
    iconst_0
    iload_1
    castore
    aload_0
    iconst_0
    caload
    ireturn
.end method

.method static asShort(I)S
    .limit stack 1
    .limit locals 2
    iload_0
    ireturn
.end method

.method static viaShortReturn(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    invokestatic Unconverted/asShort(I)S
    ireturn
.end method

.method static viaShortStatic(I)I
    .limit stack 1
    .limit locals 2
    iload_0
    putstatic Unconverted/shortStatic S
    getstatic Unconverted/shortStatic S
    ireturn
.end method

.method static viaShortField(LUnconverted;I)I
    .limit stack 3
    .limit locals 2
    aload_0
    iload_1
    putfield Unconverted/shortField S
    aload_0
    getfield Unconverted/shortField S
    ireturn
.end method

.method static viaShortArray([SI)I
    .limit stack 3
    .limit locals 2
    aload_0
    iconst_0
    iload_1
    sastore
    aload_0
    iconst_0
    saload
    ireturn
.end method
